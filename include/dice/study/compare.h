// Carries out what a comparison still lacks, in parallel, saving each result as it ends.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "dice/puzzle/budget.h"
#include "dice/study/folder.h"

namespace dice::study {

// Every `count`th case. Shard `count` is shard 0, so shards may be numbered from 0 or from 1.
struct Shard {
  int index = 0;
  int count = 1;

  // Reads "I/N".
  static absl::StatusOr<Shard> Parse(const std::string& text);
  Study Of(Study study) const;
};

// Each is called by one thread at a time.
struct Observer {
  std::function<void(std::size_t done, std::size_t total)> progress = [](auto, auto) {};
  // After the first new run of each solver that fails.
  std::function<void(const Identity&, const Case&, const Run&)> first_failure = [](auto&...) {};
};

// Makes the missing runs, one at a time on each runner. `entrants` match `results.solvers`. The
// result is Cancelled if `budget` ends first; the runs that it cuts short are not kept.
absl::Status MakeRuns(const std::vector<Entrant>& entrants, const std::vector<Runner>& runners,
                      const Folder& folder, const Budget& budget, const Observer& observer,
                      Results& results);

// Improves the references on `threads` threads, each with the budget's memory. It comes after the
// runs, so that it starts from their best plans and does not disturb their timing.
absl::Status MakeReferences(const Effort& effort, int threads, const Folder& folder,
                            const Budget& budget, const Observer& observer, Results& results);

}  // namespace dice::study
