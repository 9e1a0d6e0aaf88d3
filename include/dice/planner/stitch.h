// The default solver (docs/planner.md).
#pragma once

#include <optional>

#include "dice/puzzle/budget.h"
#include "dice/puzzle/instance.h"
#include "dice/puzzle/solution.h"

namespace dice::planner {

struct StitchOptions {
  // States kept at each depth. A width makes the plan repeatable; without one it follows the time.
  std::optional<int> width = {};
  int threads = 1;
  // Whether exact search takes part. Without it the plan is the beam's alone.
  bool exact = true;
};

// Always returns a complete plan, however small the budget.
Solution Stitch(const Instance& instance, const Budget& budget, const StitchOptions& options = {});

}  // namespace dice::planner
