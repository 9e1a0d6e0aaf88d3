// Exact search on a complete plan. Each function improves `best` in place.
#pragma once

#include <cstdint>
#include <optional>

#include "dice/puzzle/budget.h"
#include "dice/puzzle/instance.h"
#include "dice/puzzle/solution.h"

namespace dice::planner {

struct Effort {
  std::optional<std::int64_t> max_expansions = {};
  int threads = 1;
};

// Searches the whole instance for a shorter plan, or a proof that there is none.
void Prove(const Instance& instance, const Budget& budget, const Effort& effort, Solution& best);

// Finishes the last cluster of packages optimally, from ever earlier points of the plan.
void SpliceEnding(const Instance& instance, const Budget& budget, const Effort& effort,
                  Solution& best);

// Replaces the plan's short windows by optimal ones.
void SpliceWindows(const Instance& instance, const Budget& budget, const Effort& effort,
                   Solution& best);

}  // namespace dice::planner
