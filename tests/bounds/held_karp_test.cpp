#include "dice/bounds/held_karp.h"

#include <algorithm>

#include "dice/bounds/cheap.h"
#include "support/support.h"

namespace dice::bounds {
namespace {

int ShortestPathThrough(std::vector<Cell> cells) {
  std::ranges::sort(cells);
  int shortest = kMaxRolls;
  do {
    int length = 0;
    Cell die = Cell::kOrigin;
    for (const Cell cell : cells) length += Distance(std::exchange(die, cell), cell);
    shortest = std::min(shortest, length);
  } while (std::next_permutation(cells.begin(), cells.end()));
  return shortest;
}

TEST(HeldKarp, LiesBetweenTheSpanningTreeAndTheShortestPathAndNearThePath) {
  testing::ForAll(100, [](Random& random) {
    const Backlog backlog(testing::RandomInstance(random, kMaxSize, 3));
    const int bound = HeldKarpBound(backlog, Budget());
    const int path = ShortestPathThrough({backlog.wrong.begin(), backlog.wrong.end()});
    RC_ASSERT(SpanningTreeBound(backlog) <= bound);
    RC_ASSERT(bound <= path);
    RC_ASSERT(bound >= path - 2);
  });
}

TEST(HeldKarp, CountsEveryCellOfAFullBoard) {
  Instance instance{{kMaxSize}, {}};
  for (int i = 1; i < kMaxCells; ++i) {
    instance.jobs.push_back({static_cast<Cell>(i), static_cast<Cell>(i % (kMaxCells - 1) + 1)});
  }
  EXPECT_EQ(HeldKarpBound(Backlog(instance), Budget()), kMaxCells - 1);
  EXPECT_EQ(HeldKarpBound(Backlog(instance), Budget(0)), 0);
}

}  // namespace
}  // namespace dice::bounds
