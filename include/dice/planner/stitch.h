// The default solver (docs/planner.md): beam search under a learned evaluation, with exact search
// to finish and prove its plans.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "dice/planner/weights.h"
#include "dice/puzzle/budget.h"
#include "dice/puzzle/instance.h"
#include "dice/puzzle/solution.h"

namespace dice::planner {

struct StitchProgress {
  int width = 0;       // Of the running beam.
  int depth = 0;       // Likewise.
  int best_rolls = 0;  // Of the best complete plan so far.
};

struct StitchOptions {
  // States kept at each depth. With a width and no deadline, the plan is the same on every run and
  // for any number of threads. Under a deadline the width follows the time left, up to this.
  // With neither, it is kDefaultWidth.
  std::optional<int> width = {};
  int threads = 1;
  // Whether exact search takes part. Without it the plan is the beam's alone.
  bool exact = true;
  // Whether it also re-solves the plan's short windows, which seldom shortens a beam's plan.
  bool windows = false;
  const Weights* weights = nullptr;  // By default, the shipped ones.
  std::uint64_t seed = 0;            // Picks where later beams branch off the best plan.
  // Called about ten times a second, on the calling thread.
  std::function<void(const StitchProgress&)> on_progress = {};
};

inline constexpr int kDefaultWidth = 10'000;

// Always returns a complete plan, however small the budget, and the cheap lower bound or a better
// one. A width that does not fit in the budget's memory is cut to fit, with Stop::kMemory.
Solution Stitch(const Instance& instance, const Budget& budget, const StitchOptions& options = {});

}  // namespace dice::planner
