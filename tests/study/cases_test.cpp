#include "dice/study/cases.h"

#include <algorithm>

#include "dice/study/compare.h"
#include "support/support.h"

namespace dice::study {
namespace {

TEST(ParseNumberList, ReadsRangesAndDropsRepeats) {
  EXPECT_THAT(*ParseNumberList("7,0..2,1"), ::testing::ElementsAre(7, 0, 1, 2));
  EXPECT_THAT(*ParseNumberList("18446744073709551615"), ::testing::ElementsAre(UINT64_MAX));
  for (const char* const bad :
       {"", "3..1", "-1", "1..", "1..2..3", "x", "0..18446744073709551615"}) {
    EXPECT_FALSE(ParseNumberList(bad).ok()) << bad;
  }
}

TEST(SampleClusters, CutsSubsetsOfTheAskedSizes) {
  const std::vector<Case> whole = *GenerateCases({5}, {});
  const std::vector<Case> parts = *SampleClusters(whole, {2, 4}, 3);
  ASSERT_EQ(parts.size(), 6);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    EXPECT_EQ(parts[i].instance.jobs.size(), i < 3 ? 2 : 4);
    EXPECT_THAT(parts[i].instance.jobs, ::testing::IsSubsetOf(whole[0].instance.jobs));
    EXPECT_EQ(parts[i].cluster_of, "seed 5");
  }
  EXPECT_EQ(SampleClusters(whole, {2}, 1)->front(), parts.front());
  EXPECT_FALSE(SampleClusters(whole, {0}, 1).ok());
  EXPECT_FALSE(SampleClusters(whole, {255}, 1).ok());
}

TEST(Shard, PartitionsWhetherNumberedFromZeroOrOne) {
  const Study study{{}, *GenerateCases(*ParseNumberList("0..9"), {.size = 3})};
  for (const int first : {0, 1}) {
    std::vector<Case> joined;
    for (int index = first; index < first + 3; ++index) {
      std::ranges::copy(Shard{index, 3}.Of(study).cases, std::back_inserter(joined));
    }
    EXPECT_TRUE(std::ranges::is_permutation(joined, study.cases));
  }
  for (const char* const bad : {"4/3", "0/0", "-1/2", "1", "1/2/3"}) {
    EXPECT_FALSE(Shard::Parse(bad).ok()) << bad;
  }
}

}  // namespace
}  // namespace dice::study
