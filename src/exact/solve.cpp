#include "dice/exact/solve.h"

#include <algorithm>

#include "dice/bounds/cheap.h"
#include "exact/places.h"
#include "exact/search.h"

namespace dice::exact {
namespace {

constexpr int kMostMovers = 40;

// The cheap bounds on the errands that are ordinary deliveries.
int DeliveryBound(const Subproblem& subproblem) {
  State state{.die = subproblem.die};
  for (const auto [start, goal] : subproblem.errands) {
    if (!goal.held()) At(state, start) = BoundFor(goal.cell());
  }
  return bounds::CheapBound(subproblem.board, state);
}

// The packages that have to move, then those others that a plan of `max_rolls` could disturb.
Subproblem WithinReach(Subproblem subproblem, int max_rolls) {
  std::erase_if(subproblem.errands, [&](Errand errand) {
    if (Moves(errand) || errand.start.held()) return false;
    const Cell cell = errand.start.cell();
    return Distance(subproblem.die, cell) + Distance(cell, subproblem.end.value_or(cell)) >
           max_rolls;
  });
  std::stable_partition(subproblem.errands.begin(), subproblem.errands.end(), Moves);
  return subproblem;
}

}  // namespace

bool Searchable(const Subproblem& subproblem) {
  return std::ranges::count_if(subproblem.errands, Moves) <= kMostMovers;
}

Solution Solve(const Subproblem& subproblem, const Budget& budget, const Options& options) {
  Solution solution;
  if (Solves(subproblem, {})) solution.plan.emplace();
  if (options.known && Solves(subproblem, *options.known)) solution.Offer(*options.known);
  const int max_rolls = solution.plan ? std::ssize(*solution.plan) - 1 : kMaxRolls;
  Search search(subproblem, WithinReach(subproblem, max_rolls), budget, options, solution);
  search.Prove(std::max(options.lower_bound, 1));
  const bool searchable = Searchable(subproblem);
  if (!searchable || (!subproblem.end && options.method.heuristic() == Heuristic::kAuto)) {
    search.Prove(DeliveryBound(subproblem));
  }
  if (!searchable) search.Continue(Stop::kMemory);
  if (search.Over() || !search.Invest(0, 0) || !search.BetweenRounds()) return solution;
  switch (options.method.algorithm()) {
    case Algorithm::kLayered:
      break;
    case Algorithm::kAStar:
      SearchAStar(search);
      break;
    case Algorithm::kIdaStar:
      SearchIdaStar(search);
      break;
    case Algorithm::kBidirectional:
      SearchBothWays(search);
      break;
  }
  // It also takes over from a search that has run out of memory.
  if (!search.Over()) SearchLayers(search);
  return solution;
}

}  // namespace dice::exact
