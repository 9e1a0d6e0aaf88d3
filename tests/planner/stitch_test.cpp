#include "dice/planner/stitch.h"

#include "dice/puzzle/generator.h"
#include "dice/puzzle/replay.h"
#include "support/support.h"

namespace dice::testing {
namespace {

using planner::Stitch;

TEST(Stitch, DeliversEverythingAtAnyWidthOrTime) {
  ForAll(30, [](Random& random) {
    const Instance instance = RandomInstance(random, random.Below(3) == 0 ? 16 : 5, 255);
    for (const Solution& solution : {Stitch(instance, Budget(), {.width = 1 + random.Below(4)}),
                                     Stitch(instance, Budget(0.01 * random.Unit()))}) {
      RC_ASSERT(Solves(instance, *solution.plan));
      RC_ASSERT(solution.lower_bound <= std::ssize(*solution.plan));
    }
  });
}

TEST(Stitch, SolvesAFullBoardWithEveryPackageFarFromHome) {
  Instance instance{{16}, {}};
  for (int i = 1; i < kMaxCells; ++i)
    instance.jobs.push_back({static_cast<Cell>(i), static_cast<Cell>(kMaxCells - i)});
  EXPECT_TRUE(Solves(instance, *Stitch(instance, Budget(), {.width = 1}).plan));
}

TEST(Stitch, ProvesTinyInstances) {
  ForAll(25, [](Random& random) {
    const Instance instance = RandomInstance(random, 3, 3);
    const Solution solution = Stitch(instance, Budget(60));
    RC_ASSERT(solution.Optimal() && solution.stop == Stop::kFinished);
    RC_ASSERT(solution.lower_bound == BreadthFirstOptimum(instance));
  });
}

TEST(Stitch, GivesOnePlanForAnyNumberOfThreads) {
  const Instance instance = Generate(5, {.size = 6, .packages = 20})->instance;
  const Plan alone = *Stitch(instance, Budget(), {.width = 1500}).plan;
  EXPECT_EQ(*Stitch(instance, Budget(), {.width = 1500, .threads = 3}).plan, alone);
}

TEST(Stitch, HoldsAPlanWhereverItIsInterrupted) {
  const Instance instance = Generate(6, {.size = 6, .packages = 15})->instance;
  for (int polls = 0; polls < 200; polls += 1 + polls / 4) {
    const Solution solution = Stitch(instance, Budget(60).InterruptedAfter(polls));
    EXPECT_TRUE(Solves(instance, *solution.plan));
    EXPECT_EQ(solution.stop, Stop::kInterrupt);
  }
}

TEST(Stitch, NarrowsAWidthThatDoesNotFit) {
  const Instance instance = Generate(7, {.size = 6, .packages = 15})->instance;
  const Solution solution =
      Stitch(instance, Budget(kForever, 16 * kMebibyte), {.width = 50'000'000, .exact = false});
  EXPECT_TRUE(Solves(instance, *solution.plan));
  EXPECT_EQ(solution.stop, Stop::kMemory);
}

}  // namespace
}  // namespace dice::testing
