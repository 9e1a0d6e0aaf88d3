#include "dice/study/summary.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>
#include <limits>
#include <map>
#include <numeric>
#include <set>

#include "absl/strings/str_cat.h"

namespace dice::study {
namespace {

using Rows = std::vector<const Row*>;

constexpr double kFullRankScore = 1e9;
constexpr std::size_t kMaxSingleGroups = 16;
constexpr int kPackagesPerGroup = 20;
constexpr std::array kDistanceEdges = {0, 1, 2, 3, 4, 6, 8, 12, 2 * kMaxSize};

bool IsOk(const std::optional<Run>& run) { return run->verdict == Verdict::kOk; }

// The contest's score, with runs that it would not score behind all others.
int RankedScore(const Run& run) {
  return run.Scored() ? run.outcome.Score() : std::numeric_limits<int>::max();
}

// Adds the solver's place among the others on one case.
void AddPlace(const Row& row, const Run& run, Standing& standing) {
  if (!run.Scored()) return;
  int better = 0;
  int ties = -1;  // The run will meet itself.
  for (const std::optional<Run>& other : row.runs) {
    better += int{RankedScore(*other) < RankedScore(run)};
    ties += int{RankedScore(*other) == RankedScore(run)};
  }
  const auto solvers = static_cast<double>(row.runs.size());
  standing.rank_score += kFullRankScore * (1 - (better + ties / 2.0) / solvers);
  if (run.verdict != Verdict::kOk || better > 0) return;
  ++standing.wins;
  standing.sole_wins += int{ties == 0};
}

Standing StandingOf(const Rows& rows, std::size_t solver) {
  Standing standing;
  std::vector<double> rolls;
  std::vector<double> common_rolls;
  PerYardstick<std::vector<double>> gaps;
  Usage& usage = standing.mean_usage;
  for (const Row* const row : rows) {
    const Run& run = *row->runs[solver];
    ++standing.verdicts[run.verdict];
    const int charged = ChargedRolls(run);
    rolls.push_back(charged);
    if (std::ranges::all_of(row->runs, IsOk)) common_rolls.push_back(charged);
    for (const Yardstick yardstick : kYardsticks) {
      if (const std::optional<int> base = Length(row->reference, yardstick)) {
        gaps[yardstick].push_back(GapPercent(charged, *base));
      }
    }
    standing.optimal += int{Length(row->reference, Yardstick::kOptimum) == charged};
    AddPlace(*row, run, standing);
    usage.wall_seconds += run.usage.wall_seconds;
    usage.cpu_seconds += run.usage.cpu_seconds;
    usage.peak_memory_bytes = std::max(usage.peak_memory_bytes, run.usage.peak_memory_bytes);
    standing.max_wall_seconds = std::max(standing.max_wall_seconds, run.usage.wall_seconds);
  }
  for (double* const sum : {&standing.rank_score, &usage.wall_seconds, &usage.cpu_seconds}) {
    *sum /= std::max<double>(rows.size(), 1);
  }
  standing.rolls = EstimateMean(rolls);
  standing.common_rolls = EstimateMean(common_rolls);
  for (const Yardstick yardstick : kYardsticks) {
    standing.gaps[yardstick] = EstimateMean(gaps[yardstick]);
  }
  return standing;
}

Group GroupOf(std::string label, const Rows& rows, std::size_t solvers) {
  Group group{.label = std::move(label), .cases = static_cast<int>(rows.size()), .standings = {}};
  for (const Row* const row : rows) {
    group.proven += int{row->reference.Optimal()};
    group.mean_lower_bound += row->reference.lower_bound;
  }
  group.mean_lower_bound /= std::max(group.cases, 1);
  for (std::size_t solver = 0; solver < solvers; ++solver) {
    group.standings.push_back(StandingOf(rows, solver));
  }
  return group;
}

// Groups rows by the bin of a feature. A bin is its lower edge and its label.
template <typename Feature, typename BinOf>
std::vector<Group> BreakDown(const Rows& rows, Feature feature, BinOf bin_of) {
  std::map<std::pair<int, std::string>, Rows> bins;
  for (const Row* const row : rows) bins[bin_of(feature(row->item.instance))].push_back(row);
  std::vector<Group> groups;
  for (const auto& [bin, members] : bins) {
    Group& group = groups.emplace_back(GroupOf(bin.second, members, members[0]->runs.size()));
    for (const Row* const row : members) group.position += feature(row->item.instance);
    group.position /= group.cases;
  }
  return groups;
}

std::vector<Group> ByPackages(const Rows& rows) {
  const auto packages = [](const Instance& instance) {
    return static_cast<int>(instance.jobs.size());
  };
  std::set<int> values;
  for (const Row* const row : rows) values.insert(packages(row->item.instance));
  // Sixteen scattered counts are no breakdown, but the sizes of clusters or of a sweep are.
  const bool single =
      values.size() <= kMaxSingleGroups &&
      (values.empty() || *values.rbegin() <= kPackagesPerGroup || 2 * values.size() <= rows.size());
  return BreakDown(rows, packages, [single](int count) {
    if (single) return std::pair(count, absl::StrCat(count));
    const int first = count - count % kPackagesPerGroup;
    return std::pair(first, absl::StrCat(first, " to ", first + kPackagesPerGroup - 1));
  });
}

std::vector<Group> ByDistance(const Rows& rows) {
  return BreakDown(rows, MeanDistance, [](double distance) {
    const auto* const edge = std::ranges::upper_bound(kDistanceEdges, distance, std::less<>());
    return std::pair(edge[-1], absl::StrCat(edge[-1], " to under ", edge[0]));
  });
}

Pair PairOf(const Rows& rows, std::size_t first, std::size_t second) {
  Pair pair{first, second};
  std::vector<double> differences;
  for (const Row* const row : rows) {
    const int difference = ChargedRolls(*row->runs[first]) - ChargedRolls(*row->runs[second]);
    differences.push_back(difference);
    ++(difference < 0 ? pair.shorter : difference > 0 ? pair.longer : pair.equal);
  }
  pair.difference = EstimateMean(differences);
  return pair;
}

}  // namespace

Estimate EstimateMean(std::span<const double> values) {
  Estimate estimate{.count = static_cast<int>(values.size())};
  if (values.empty()) return estimate;
  estimate.mean = std::accumulate(values.begin(), values.end(), 0.0) / estimate.count;
  if (estimate.count == 1) return estimate;
  const double variance = boost::math::statistics::sample_variance(values.begin(), values.end());
  const boost::math::students_t distribution(estimate.count - 1);
  estimate.margin = quantile(distribution, 0.975) * std::sqrt(variance / estimate.count);
  return estimate;
}

int ChargedRolls(const Run& run) {
  return run.verdict == Verdict::kOk ? run.outcome.rolls : kMaxRolls;
}

double GapPercent(int rolls, int base) { return 100.0 * (rolls - base) / std::max(base, 1); }

std::string_view Name(Yardstick yardstick) {
  return std::array{"optimum", "bound", "best_known"}[Index(yardstick)];
}

std::optional<int> Length(const Reference& reference, Yardstick yardstick) {
  if (reference.Optimal() != (yardstick == Yardstick::kOptimum)) return std::nullopt;
  if (yardstick == Yardstick::kBound) {
    return reference.lower_bound > 0 ? std::optional(reference.lower_bound) : std::nullopt;
  }
  return reference.plan ? std::optional<int>(reference.plan->size()) : std::nullopt;
}

absl::StatusOr<Summary> Summarise(const Results& results) {
  Rows rows;
  for (const Row& row : results.rows) {
    const Reference& reference = row.reference;
    if (reference.plan && reference.lower_bound > std::ssize(*reference.plan)) {
      return absl::DataLossError(absl::StrCat(
          row.item.name, ": the lower bound of ", reference.lower_bound, " (", reference.proof,
          ") exceeds a plan of ", reference.plan->size(), " rolls; delete the cached references"));
    }
    if (row.Finished()) rows.push_back(&row);
  }
  const std::size_t solvers = results.solvers.size();
  Summary summary{GroupOf("all", rows, solvers), ByPackages(rows), ByDistance(rows), {}};
  for (std::size_t first = 0; first < solvers; ++first) {
    for (std::size_t second = first + 1; second < solvers; ++second) {
      summary.pairs.push_back(PairOf(rows, first, second));
    }
  }
  return summary;
}

}  // namespace dice::study
