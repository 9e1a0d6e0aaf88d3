// A*. It reopens a state that it reaches by a shorter way, so it needs admissibility alone: some
// state of an optimal plan is always open at its true depth, and the least f is a lower bound.

#include "exact/frontier.h"
#include "exact/search.h"

namespace dice::exact {

void SearchAStar(Search& search) {
  const Space& space = search.space();
  Frontier frontier(space, search.budget().memory_bytes() - search.table_bytes());
  if (!frontier.HasRoomFor(1)) return;
  frontier.AddRoot(space.die(), space.start(), 0);
  const auto priority = [&](Cell die, const Place* row, int depth) {
    const int limit = search.Threshold() - depth;
    const int rest = search.guide().Estimate(die, row, limit);
    return rest > limit ? Frontier::kHopeless : depth + rest;
  };
  const auto opened = [&](std::uint32_t state, Cell die, const Place* row) {
    if (space.IsGoal(die, row)) search.Offer(frontier.PlanTo(state));
  };
  while (!search.Over() && frontier.HasRoomFor(kRolls.size())) {
    // What was pruned lies above the threshold, and the threshold never rises.
    const int refuted = search.Threshold() + 1;
    const int least = std::min(frontier.Least().value_or(refuted), refuted);
    if (least > search.lower_bound()) {
      search.Prove(least);
      search.BetweenRounds(frontier.bytes());
    } else if (search.StepAndInvest(frontier.bytes())) {
      frontier.Expand(search.counters(), priority, opened);
    }
  }
}

}  // namespace dice::exact
