#include "render/report_tables.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace dice::render::report {
namespace {

using study::Standing;
using study::Verdict;
using study::Yardstick;

Entry Count(int count) { return {absl::StrCat(count)}; }
Entry Fixed(double value, int digits) { return {absl::StrFormat("%.*f", digits, value)}; }

// Such as "2 crash, 1 timeout".
Entry Failures(const Standing& standing) {
  std::vector<std::string> parts;
  for (const Verdict verdict : study::kVerdicts) {
    if (verdict == Verdict::kOk || standing.verdicts[verdict] == 0) continue;
    parts.push_back(absl::StrCat(standing.verdicts[verdict], " ", std::string(Name(verdict))));
  }
  return parts.empty() ? Count(0) : Entry{.text = absl::StrJoin(parts, ", "), .style = "failed"};
}

// Adds a column, with `entry_of(standing)` for each solver's row.
template <typename EntryOf>
void AddColumn(Table& table, const study::Group& group, std::string heading, EntryOf entry_of) {
  table.columns.push_back({std::move(heading)});
  for (std::size_t i = 0; i < table.rows.size(); ++i) {
    table.rows[i].push_back(entry_of(group.standings[i]));
  }
}

Table SolverTable(const study::Results& results, std::string title, std::string note) {
  Table table{std::move(title), std::move(note), {{"solver", false}}};
  if (!std::ranges::any_of(results.rows, &study::Row::Finished)) return table;
  for (const study::Identity& solver : results.solvers) table.rows.push_back({{solver.name}});
  return table;
}

}  // namespace

std::string GapLabel(Yardstick yardstick) {
  return std::array{"gap to optimum", "gap to bound", "gap to best known"}[Index(yardstick)];
}

std::string Percent(double value) { return absl::StrFormat("%.2f%%", value); }

std::string PackagesLabel(const study::Results& results) {
  const auto is_whole = [](const study::Row& row) { return row.item.cluster_of.empty(); };
  return std::ranges::any_of(results.rows, is_whole) ? "packages" : "cluster size";
}

std::string Headline(const study::Results& results, const study::Summary& summary) {
  const study::Group& all = summary.all;
  std::string line = absl::StrFormat(
      "Solvers: %d. Instances: %d, of which %d have a proven optimum. Mean lower bound: %.1f.",
      results.solvers.size(), all.cases, all.proven, all.mean_lower_bound);
  if (const std::size_t missing = results.MissingRuns(); missing > 0) {
    absl::StrAppendFormat(&line, " UNFINISHED: %d more instances lack %d runs and are left out.",
                          results.rows.size() - all.cases, missing);
  }
  return line;
}

Table StandingsTable(const study::Results& results, const study::Summary& summary) {
  const study::Group& all = summary.all;
  Table table = SolverTable(results, "Standings", "");
  if (table.rows.empty()) return table;
  const Standing& any = all.standings.front();
  const auto add = [&](const std::string& heading, auto entry_of) {
    AddColumn(table, all, heading, entry_of);
  };
  add("failed", Failures);
  add("mean rolls", [](const Standing& s) { return Fixed(*s.rolls.mean, 2); });
  std::vector<std::string> notes;
  if (any.common_rolls.count < all.cases) {
    notes.push_back(absl::StrCat("A failed run counts as ", kMaxRolls, " rolls."));
  }
  if (0 < any.common_rolls.count && any.common_rolls.count < all.cases) {
    add(absl::StrCat("on the ", any.common_rolls.count, " all solved"),
        [](const Standing& s) { return Fixed(*s.common_rolls.mean, 2); });
  }
  for (const Yardstick yardstick : study::kYardsticks) {
    if (any.gaps[yardstick].count == 0) continue;
    add(GapLabel(yardstick),
        [yardstick](const Standing& s) { return Entry{Percent(*s.gaps[yardstick].mean)}; });
  }
  if (all.proven > 0) add("optimal", [](const Standing& s) { return Count(s.optimal); });
  if (0 < all.proven && all.proven < all.cases) {
    notes.push_back(
        absl::StrFormat("The gap to the optimum covers %d instances, the other gaps %d.",
                        all.proven, all.cases - all.proven));
  }
  if (all.proven < all.cases) {
    notes.emplace_back(
        "Where the optimum is unknown, the true gap lies between the gap to the best known plan "
        "and the gap to the proven lower bound. More --bound-seconds may raise the bound.");
  }
  add("rank score", [](const Standing& s) { return Fixed(s.rank_score, 0); });
  add("wins (sole)",
      [](const Standing& s) { return Entry{absl::StrCat(s.wins, " (", s.sole_wins, ")")}; });
  table.note = absl::StrJoin(notes, " ");
  return table;
}

Table UsageTable(const study::Results& results, const study::Summary& summary) {
  Table table = SolverTable(results, "Time and memory", "");
  const auto add = [&](const char* heading, auto entry_of) {
    AddColumn(table, summary.all, heading, entry_of);
  };
  add("mean wall s", [](const Standing& s) { return Fixed(s.mean_usage.wall_seconds, 3); });
  add("max wall s", [](const Standing& s) { return Fixed(s.max_wall_seconds, 3); });
  add("mean CPU s", [](const Standing& s) { return Fixed(s.mean_usage.cpu_seconds, 3); });
  add("peak MiB", [](const Standing& s) {
    return Fixed(static_cast<double>(s.mean_usage.peak_memory_bytes) / kMebibyte, 1);
  });
  return table;
}

Table PairsTable(const study::Results& results, const study::Summary& summary) {
  Table table{"Paired differences",
              "Rolls of A less rolls of B on the same instance. Each interval holds for its own "
              "pair, so among many pairs one in twenty may show a difference by chance.",
              {{"A", false},
               {"B", false},
               {"A - B"},
               {"95% interval"},
               {"A shorter"},
               {"equal"},
               {"B shorter"},
               {"better", false}}};
  for (const study::Pair& pair : summary.pairs) {
    const auto& [count, mean, margin] = pair.difference;
    if (!mean) continue;
    const bool clear = margin && std::abs(*mean) > *margin;
    table.rows.push_back(
        {{results.solvers[pair.first].name},
         {results.solvers[pair.second].name},
         {absl::StrFormat("%+.2f", *mean)},
         {margin ? absl::StrFormat("%+.2f to %+.2f", *mean - *margin, *mean + *margin) : "-"},
         Count(pair.shorter),
         Count(pair.equal),
         Count(pair.longer),
         {clear ? (*mean < 0 ? "A" : "B") : "unclear"}});
  }
  return table;
}

Table BreakdownTable(const study::Results& results, const std::string& feature,
                     const std::vector<study::Group>& groups, bool brief) {
  Table table{"By " + feature, "", {{"measure", false}, {feature}, {"instances"}}};
  for (const study::Identity& solver : results.solvers) table.columns.push_back({solver.name});
  const auto add = [&](std::string measure, auto estimate_of, auto format) {
    for (const study::Group& group : groups) {
      const int count = estimate_of(group.standings.front()).count;
      if (count == 0) continue;
      auto& row = table.rows.emplace_back();
      row = {{std::exchange(measure, "")}, {group.label}, Count(count)};
      for (const Standing& standing : group.standings) {
        Entry& entry = row.emplace_back(Entry{format(*estimate_of(standing).mean)});
        if (standing.verdicts[Verdict::kOk] == group.cases) continue;
        entry = {.text = "*" + entry.text, .style = "failed"};
        table.note = "* The solver failed on some of the group's instances.";
      }
    }
  };
  if (!brief) {
    add(
        "mean rolls", [](const Standing& s) { return s.rolls; },
        [](double mean) { return Fixed(mean, 2).text; });
  }
  for (const Yardstick yardstick : study::kYardsticks) {
    if (brief && yardstick == Yardstick::kBound) continue;
    add(
        GapLabel(yardstick), [yardstick](const Standing& s) { return s.gaps[yardstick]; }, Percent);
  }
  return table;
}

Table FailuresTable(const study::Results& results, int limit) {
  Table table{"Failed runs",
              "",
              {{"solver", false}, {"instance", false}, {"verdict", false}, {"cause", false}}};
  int unlisted = 0;
  for (std::size_t i = 0; i < results.solvers.size(); ++i) {
    int failures = 0;
    for (const study::Row& row : results.rows) {
      const std::optional<study::Run>& run = row.runs[i];
      if (!run || run->verdict == Verdict::kOk || ++failures > limit) continue;
      table.rows.push_back({{results.solvers[i].name},
                            {row.item.name},
                            {.text = std::string(Name(run->verdict)), .style = "failed"},
                            {run->detail}});
    }
    unlisted += std::max(failures - limit, 0);
  }
  if (unlisted > 0) table.note = absl::StrCat("runs.csv lists these and ", unlisted, " more.");
  return table;
}

}  // namespace dice::render::report
