#include "dice/puzzle/generator.h"

#include <cmath>

#include "support/support.h"

namespace dice::testing {
namespace {

TEST(Generator, SeedsKeepTheirInstancesForEver) {
  EXPECT_EQ(Fingerprint(Generate(0)->instance), 13000117243479327411U);
  EXPECT_EQ(Fingerprint(Generate(7, {.size = 5, .packages = 24, .sigma = 0.3})->instance),
            3031211913777108104U);
}

TEST(Generator, MakesValidInstances) {
  ForAll(100, [](Random& random) { RC_ASSERT(Validate(RandomInstance(random, 16, 255)).ok()); });
  EXPECT_TRUE(Validate(Generate(1, {.packages = 255, .sigma = 1e-9})->instance).ok());
  EXPECT_FALSE(Generate(1, {.size = 3, .packages = 9}).ok());
  EXPECT_FALSE(Generate(1, {.sigma = 0}).ok());
}

TEST(Generator, DrawsTheContestsRanges) {
  constexpr int kSeeds = 500;
  double packages = 0;
  double log_sigma = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    const Generated generated = *Generate(seed);
    EXPECT_THAT(generated.instance.jobs.size(),
                ::testing::AllOf(::testing::Ge(51), ::testing::Le(166)));
    packages += static_cast<double>(generated.instance.jobs.size()) / kSeeds;
    log_sigma += std::log2(generated.sigma) / kSeeds;
  }
  EXPECT_NEAR(packages, 0.425 * 255, 5);
  EXPECT_NEAR(log_sigma, 2, 0.2);
}

TEST(Generator, WeighsDestinationsByAGaussian) {
  // One package on a 2x2 board stays put with a probability that is easy to work out.
  const double side = std::exp(-0.5);
  const double expected = (1 / (1 + 2 * side) + 2 / (1 + side + side * side)) / 3;
  constexpr int kSeeds = 20'000;
  int stayed = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    stayed +=
        int{MeanDistance(Generate(seed, {.size = 2, .packages = 1, .sigma = 1})->instance) == 0};
  }
  EXPECT_NEAR(static_cast<double>(stayed) / kSeeds, expected, 0.012);
}

}  // namespace
}  // namespace dice::testing
