#include "dice/puzzle/text.h"

#include <filesystem>
#include <map>

#include "dice/puzzle/files.h"
#include "support/support.h"

namespace dice::testing {
namespace {

// The message with which a file is refused; empty if it is not.
std::string Refusal(const std::filesystem::path& path) {
  if (path.extension() == ".txt") return std::string(ReadInstance(path).status().message());
  const absl::StatusOr<ParsedPlan> parsed = ReadPlan(path, {3});
  return std::string((parsed.ok() ? parsed->fault : parsed.status()).message());
}

TEST(Text, WhatIsWrittenReadsBack) {
  ForAll(100, [](Random& random) {
    const Instance instance = RandomInstance(random, 16, 255);
    RC_ASSERT(*ParseInstance(FormatInstance(instance)) == instance);
    const Plan plan = RandomWalk(random, instance.board, Cell::kOrigin, random.Below(100));
    const ParsedPlan parsed = *ParsePlan(FormatPlan(plan), instance.board);
    RC_ASSERT(parsed.plan == plan && parsed.fault.ok() && parsed.contest_format);
  });
}

TEST(Text, UntidyFilesReadLikeCleanOnes) {
  const Instance clean = *ReadInstance(DataPath("inputs/clean.txt"));
  for (const auto& file : std::filesystem::directory_iterator(DataPath("inputs/same"))) {
    SCOPED_TRACE(file.path());
    ASSERT_EQ(Refusal(file), "");
    if (file.path().extension() == ".txt") {
      EXPECT_EQ(*ReadInstance(file.path()), clean);
    } else {
      EXPECT_EQ(ToString(ReadPlan(file.path(), clean.board)->plan), "RDRUL");
    }
  }
  EXPECT_EQ(
      ParseInstance("Case 7\r3;2;\rStarts\r0;1;0\r0;2;0\r0;0;0\r;;\rGoals:\r0 2 1 0 0 0 0 0 0")
          .value(),
      clean);
  EXPECT_EQ(ToString(ParsePlan("My plan\nr,d,r // so far\n\"U\" L", {3})->plan), "RDRUL");
}

TEST(Text, FaultsAreNamedWithTheirLines) {
  const std::map<std::string, std::string> causes = {
      {"board_too_large.txt", ":1: the board size N is '100000'"},
      {"duplicate_package.txt", ":3: package 1 appears twice"},
      {"empty.txt", ":1: the file is empty"},
      {"extra_row.txt", ":8: extra text"},
      {"id_out_of_range.txt", ":3: a package id is '7'"},
      {"leaves_board.plan", ":3: roll 3, R from (0,2), leaves"},
      {"letter_in_grid.txt", ":2: a package id is 'l'"},
      {"missing_destination.txt", ":7: package 1 is missing"},
      {"negative_id.txt", ":3: a package id is '-2'"},
      {"number_overflow.txt", ":1: the number of packages M"},
      {"package_at_origin.txt", ":2: package 1 has its start on (0,0)"},
      {"plan_given_as_instance.txt", "looks like a plan"},
      {"too_long.plan", ":10001: roll 10001"},
      {"truncated.txt", "the file ends after"},
      {"unknown_move.plan", ":3: roll 3, from (1,1), is 'X'"},
      {"utf16.plan", "UTF-16"},
      {"utf16.txt", "UTF-16"}};
  for (const auto& file : std::filesystem::directory_iterator(DataPath("inputs/refused"))) {
    EXPECT_THAT(Refusal(file), ::testing::StartsWith(file.path()));
    EXPECT_THAT(Refusal(file), ::testing::HasSubstr(causes.at(file.path().filename())));
  }
}

TEST(Text, SlipsAreNotReadAsSomethingElse) {
  EXPECT_FALSE(ParseInstance("2 1\n0 1 0\n0\n0 0\n1 0\n").ok());
  EXPECT_FALSE(ParsePlan("RDXXUL\nRD\n", {3})->fault.ok());
  EXPECT_FALSE(ParsePlan("X\nR\n", {3})->fault.ok());
  EXPECT_FALSE(ParsePlan("Right\nD\n", {3})->fault.ok());
  EXPECT_FALSE(ParseSeeds("1\n2 3\n").ok());
  EXPECT_FALSE(ParseSeeds("1\n-2\n").ok());
}

}  // namespace
}  // namespace dice::testing
