#include "dice/bounds/cheap.h"

#include "support/support.h"

namespace dice::bounds {
namespace {

using testing::ForAll;

TEST(CheapBounds, NeverExceedTheOptimumFromAnyState) {
  ForAll(300, [](Random& random) {
    const Instance instance = testing::RandomInstance(random, 4, 3);
    State state = InitialState(instance);
    for (const Roll roll :
         testing::RandomWalk(random, instance.board, state.die, random.Below(9))) {
      state.Apply(roll);
    }
    const int optimum = testing::BreadthFirstOptimum(
        instance.board, state, [](const State& end) { return Undelivered(end) == 0; });
    const int bound = CheapBound(instance.board, state);
    RC_ASSERT(bound <= optimum);
    RC_ASSERT((bound == 0) == (optimum == 0));
  });
}

}  // namespace
}  // namespace dice::bounds
