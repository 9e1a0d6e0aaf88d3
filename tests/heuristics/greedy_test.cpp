#include "dice/heuristics/greedy.h"

#include "heuristics/cheapest.h"
#include "heuristics/step_back.h"
#include "heuristics/trip.h"
#include "support/support.h"

namespace dice::heuristics {
namespace {

using dice::testing::ForAll;
using dice::testing::RandomInstance;
using dice::testing::RandomWalk;

// A state with about half of the packages delivered, and some of the rest on the die.
State HalfDone(Random& random, const Instance& instance) {
  Trip trip{InitialState(instance)};
  Counters counters;
  while (2 * Undelivered(trip.state) > std::ssize(instance.jobs)) {
    trip.Extend(
        *CheapestDelivery(Transfers::For(instance.board), trip.state, kMaxRolls, 0, counters)
             .rolls);
  }
  trip.Extend(RandomWalk(random, instance.board, trip.state.die, random.Below(3)));
  return trip.state;
}

bool KeepsDelivered(Board board, const State& before, const State& after) {
  return std::ranges::all_of(board.Cells(), [&](Cell cell) {
    return !HoldsDelivered(before, cell) || HoldsDelivered(after, cell);
  });
}

TEST(StepBackTransfer, DeliversAnyPackageOnAnyBoardAndKeepsTheDelivered) {
  ForAll(60, [](Random& random) {
    const Instance instance = RandomInstance(random, 7, 48);
    const Transfers& transfers = Transfers::For(instance.board);
    const State state = HalfDone(random, instance);
    Counters counters;
    for (const Consignment& consignment : Consignments(transfers, state)) {
      const auto rolls = StepBackTransfer(transfers, state, consignment, kMaxRolls, counters);
      RC_ASSERT(rolls.has_value());
      Trip trip{state};
      trip.Extend(*rolls);
      RC_ASSERT(HoldsDelivered(trip.state, Destination(consignment.package)));
      RC_ASSERT(KeepsDelivered(instance.board, state, trip.state));
      const int length = static_cast<int>(rolls->size());
      RC_ASSERT(length >= consignment.least_rolls);
      RC_ASSERT(!StepBackTransfer(transfers, state, consignment, length - 1, counters));
    }
  });
}

TEST(CheapestDelivery, EqualsBreadthFirstSearchWhenProven) {
  int shorter_than_step_back = 0;
  ForAll(300, [&](Random& random) {
    const Instance instance = RandomInstance(random, 4, 12);
    const State state = HalfDone(random, instance);
    if (Undelivered(state) == 0) return;
    const Transfers& transfers = Transfers::For(instance.board);
    Counters counters;
    const Delivery delivery = CheapestDelivery(transfers, state, kMaxRolls, 1'000'000, counters);
    RC_ASSERT(delivery.proven);
    const auto is_goal = [&](const State& after) {
      return Undelivered(after) < Undelivered(state) &&
             KeepsDelivered(instance.board, state, after);
    };
    Trip trip{state};
    trip.Extend(*delivery.rolls);
    RC_ASSERT(is_goal(trip.state));
    if (delivery.rolls->size() > 7) return;  // Too slow to check.
    RC_ASSERT(std::ssize(*delivery.rolls) ==
              dice::testing::BreadthFirstOptimum(instance.board, state, is_goal));
    const Delivery quick = CheapestDelivery(transfers, state, kMaxRolls, 0, counters);
    shorter_than_step_back += int{delivery.rolls->size() < quick.rolls->size()};
  });
  EXPECT_GT(shorter_than_step_back, 0);
}

TEST(Greedy, IsOptimalForOnePackage) {
  ForAll(30, [](Random& random) {
    const Instance instance = RandomInstance(random, 6, 1);
    RC_ASSERT(std::ssize(*Greedy(instance, Budget()).plan) ==
              dice::testing::BreadthFirstOptimum(instance));
  });
}

}  // namespace
}  // namespace dice::heuristics
