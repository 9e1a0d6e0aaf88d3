// The statistics of a comparison (docs/compare.md). They cover the cases on which every solver has
// run, and depend neither on the order of the runs nor on how they were sharded.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "dice/study/results.h"

namespace dice::study {

// A mean, with Student's 95% interval for it once there are two values.
struct Estimate {
  int count = 0;
  std::optional<double> mean = {};
  std::optional<double> margin = {};
};
Estimate EstimateMean(std::span<const double> values);

// A run's rolls in every mean. A failure counts as the longest legal plan, so it never helps.
int ChargedRolls(const Run& run);

// By how many percent `rolls` exceeds `base`, which counts as at least one roll in the divisor.
double GapPercent(int rolls, int base);

// What a gap is measured to. A case has the first if its optimum is proven, else the others.
enum class Yardstick : std::uint8_t { kOptimum, kBound, kBestKnown };
inline constexpr std::array kYardsticks = {Yardstick::kOptimum, Yardstick::kBound,
                                           Yardstick::kBestKnown};
template <typename Value>
using PerYardstick = EnumArray<Yardstick, Value, kYardsticks.size()>;

// "optimum", "bound" or "best_known".
std::string_view Name(Yardstick yardstick);
std::optional<int> Length(const Reference& reference, Yardstick yardstick);

// One solver on a group of cases.
struct Standing {
  EnumArray<Verdict, int, kVerdicts.size()> verdicts = {};
  Estimate rolls = {};
  Estimate common_rolls = {};  // Only on the cases that every solver solved.
  PerYardstick<Estimate> gaps = {};
  int optimal = 0;  // Runs that match a proven optimum.
  double rank_score = 0;
  int wins = 0;  // Complete plans that no solver beat.
  int sole_wins = 0;
  Usage mean_usage = {};  // But the memory is the highest.
  double max_wall_seconds = 0;
};

struct Group {
  std::string label;
  double position = 0;  // The mean of the feature that the group is formed by.
  int cases = 0;
  int proven = 0;                   // Cases with a known optimum.
  double mean_lower_bound = 0;      // The optimum where it is known.
  std::vector<Standing> standings;  // By solver.
};

// Solver `first` less solver `second`, case by case.
struct Pair {
  std::size_t first = 0;
  std::size_t second = 0;
  Estimate difference = {};
  int shorter = 0;
  int equal = 0;
  int longer = 0;
};

struct Summary {
  Group all;
  std::vector<Group> by_packages;
  std::vector<Group> by_distance;
  std::vector<Pair> pairs;
};

// Fails if a lower bound exceeds a plan, which only a damaged cache or a bug can bring about.
absl::StatusOr<Summary> Summarise(const Results& results);

}  // namespace dice::study
