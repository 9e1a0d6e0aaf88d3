#include "dice/bounds/counting.h"

#include <cmath>

#include "support/support.h"

namespace dice::bounds {
namespace {

TEST(CountingBound, BeatsCountingAllWordsByAFewPercent) {
  const Generated generated = *Generate(1, {.packages = 80, .sigma = 4});
  const StatisticalBound bound = CountingBound(generated);
  const double all_words = (generated.surprisal_bits - 30) / 2;
  EXPECT_GT(bound.rolls, 1.03 * all_words);
  EXPECT_LT(bound.rolls, 1.10 * all_words);
  EXPECT_EQ(bound.failure_probability, std::ldexp(1, -20));
  EXPECT_LT(CountingBound(generated, 40).rolls, bound.rolls);
}

TEST(CountingBound, IsZeroWithoutEnoughSurprise) {
  EXPECT_EQ(CountingBound(*Generate(1, {.packages = 0})).rolls, 0);
  EXPECT_EQ(CountingBound(*Generate(1, {.size = 4, .packages = 3})).rolls, 0);
}

TEST(CountingBound, FailsNoMoreOftenThanItSays) {
  constexpr int kDraws = 20;
  int failures = 0;
  int rolls = 0;
  for (int seed = 0; seed < kDraws; ++seed) {
    const Generated generated = *Generate(seed, {.size = 3, .packages = 3, .sigma = 8});
    const int bound = CountingBound(generated, 2).rolls;
    failures += int{bound > testing::BreadthFirstOptimum(generated.instance)};
    rolls += bound;
  }
  EXPECT_LE(failures, kDraws / 4);
  EXPECT_GT(rolls, 2 * kDraws);
}

}  // namespace
}  // namespace dice::bounds
