#include "dice/planner/constructive.h"

#include <algorithm>
#include <numeric>

#include "dice/graph/transfers.h"
#include "support/support.h"

namespace dice::testing {
namespace {

TEST(Construct, DeliversEverythingFromAnyState) {
  ForAll(600, [](Random& random) {
    const Instance instance = RandomInstance(random, random.Below(4) == 0 ? 16 : 4, 255);
    State state = InitialState(instance);
    for (const Roll roll : RandomWalk(random, instance.board, state.die, random.Below(40))) {
      state.Apply(roll);
    }
    for (const Roll roll : planner::Construct(instance.board, state)) {
      RC_ASSERT(instance.board.CanRoll(state.die, roll));
      state.Apply(roll);
    }
    RC_ASSERT(Undelivered(state) == 0);
  });
}

// Every cell gets one trip, and at most half of them a second. The packages that start on the die
// or the home cell, and the one bound for it, cause fewer than 12 more.
TEST(Construct, WorstCaseIsUnderTheCap) {
  for (int size = kMinSize; size <= kMaxSize; ++size) {
    const Board board{size};
    const Cell home = CellAt(size / 2, size / 2);
    std::vector<int> trips;
    for (const Cell cell : board.Cells()) {
      if (cell == home) continue;
      trips.push_back(0);
      for (const Face face : kFaces) {
        if (Transfers::For(board).Held(home, face, cell) == Transfers::kNever) continue;
        trips.back() =
            std::max<int>(trips.back(), planner::Exchange(board, home, face, cell).size());
      }
    }
    std::ranges::sort(trips);
    const int once = std::reduce(trips.begin(), trips.end());
    const int twice = std::reduce(trips.begin() + std::ssize(trips) / 2, trips.end());
    EXPECT_LE(size + once + twice + 12 * trips.back(), kMaxRolls) << "size " << size;
  }
}

}  // namespace
}  // namespace dice::testing
