#include "dice/heuristics/greedy.h"

#include <utility>

#include "heuristics/cheapest.h"
#include "heuristics/trip.h"

namespace dice::heuristics {

Solution Greedy(const Instance& instance, const Budget& budget, const GreedyStages& stages) {
  const Transfers& transfers = Transfers::For(instance.board);
  Trip trip{InitialState(instance)};
  Counters counters;
  std::optional<Stop> stop;
  while (Undelivered(trip.state) > 0 && !(stop = budget.Poll())) {
    const Delivery delivery = CheapestDelivery(transfers, trip.state, kMaxRolls,
                                               stages.proof ? kProofExpansions : 0, counters);
    if (!delivery.rolls) break;
    trip.Extend(*delivery.rolls);
  }
  return Conclude(instance, std::move(trip), stop.value_or(Stop::kFinished), counters);
}

}  // namespace dice::heuristics
