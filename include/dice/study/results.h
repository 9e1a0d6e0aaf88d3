// A comparison and what is known of it so far.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "dice/study/cases.h"
#include "dice/study/entrant.h"
#include "dice/study/reference.h"
#include "dice/study/run.h"

namespace dice::study {

// Every solver is to run on every case.
struct Study {
  std::vector<Identity> solvers;
  std::vector<Case> cases;
};

// One case's results.
struct Row {
  Case item;
  std::vector<std::optional<Run>> runs;  // By solver; empty until the run has been made.
  Reference reference = {};
  Reference saved = {};  // As much of `reference` as the folder holds.

  // Keeps the run, and its plan as the reference's if it is the best.
  void Record(std::size_t solver, Run run);
  bool Finished() const;
};

struct Results {
  explicit Results(Study study);

  std::vector<Identity> solvers;
  std::vector<Row> rows;

  std::size_t MissingRuns() const;
};

}  // namespace dice::study
