// The report as a page.

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "dice/puzzle/version.h"
#include "dice/render/escape.h"
#include "dice/render/replay_page.h"
#include "dice/render/report.h"
#include "render/report_plot.h"
#include "render/report_tables.h"

namespace dice::render {
namespace report {
namespace {

using study::Results;
using study::Row;
using study::Summary;

// A browser lays out only the open part, so even a huge report loads quickly.
constexpr std::size_t kRowsPerPart = 250;
constexpr std::size_t kWorstPerSolver = 3;
constexpr int kFailuresInPage = 20;
constexpr std::size_t kProfilePoints = 200;

std::string CellsHtml(const Table& table) {
  const auto classes = [&table](std::size_t column, const char* style) {
    const bool text = !table.columns[column].numeric;
    if (!text && style == nullptr) return std::string();
    return absl::StrCat(" class=\"", text ? "text " : "", style == nullptr ? "" : style, "\"");
  };
  std::string html = "<div class=\"scroll\"><table><thead><tr>";
  for (std::size_t i = 0; i < table.columns.size(); ++i) {
    absl::StrAppend(&html, "<th", classes(i, nullptr), ">", EscapeMarkup(table.columns[i].heading),
                    "</th>");
  }
  html += "</tr></thead><tbody>\n";
  for (const std::vector<Entry>& row : table.rows) {
    html += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      std::string content = EscapeMarkup(row[i].text);
      if (!row[i].link.empty()) {
        content = absl::StrCat("<a href=\"", EscapeMarkup(row[i].link), "\">", content, "</a>");
      }
      absl::StrAppend(&html, "<td", classes(i, row[i].style), ">", content, "</td>");
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

std::string HeadingHtml(const Table& table) {
  return absl::StrCat("<h2>", EscapeMarkup(table.title), "</h2>\n",
                      table.note.empty() ? "" : "<p>" + EscapeMarkup(table.note) + "</p>\n");
}

std::string TableHtml(const Table& table) {
  return table.rows.empty() ? "" : HeadingHtml(table) + CellsHtml(table);
}

NamedPlan BestPlan(const study::Reference& reference) {
  return {reference.Optimal() ? "optimum" : "best known", *reference.plan};
}

std::string ReplayLink(const Row& row, std::vector<NamedPlan> plans) {
  return "replay.html" + ReplayFragment({row.item.name, row.item.instance, std::move(plans)});
}

// The run's result, linked to its replay beside the best plan.
Entry RunEntry(const Results& results, const Row& row, std::size_t solver) {
  const std::optional<study::Run>& run = row.runs[solver];
  if (!run) return {.text = "missing", .style = "failed"};
  const bool ok = run->verdict == study::Verdict::kOk;
  const bool best = ok && run->plan.size() == row.reference.plan->size();
  std::vector<NamedPlan> plans = {
      {results.solvers[solver].name, run->plan, run->Scored() ? "" : run->detail}};
  if (row.reference.plan && !best) plans.push_back(BestPlan(row.reference));
  return {ok ? absl::StrCat(run->outcome.rolls) : std::string(Name(run->verdict)),
          ReplayLink(row, std::move(plans)),
          best ? "best"
          : ok ? nullptr
               : "failed"};
}

std::string InstancesHtml(const Results& results) {
  Table table{"Every run",
              "Each result opens its replay, beside the best known plan. The best are in bold.",
              {{"instance", false},
               {"packages"},
               {"mean distance"},
               {"lower bound"},
               {"proved by", false},
               {"best known"}}};
  for (const study::Identity& solver : results.solvers) table.columns.push_back({solver.name});
  std::string html = HeadingHtml(table);
  for (std::size_t first = 0; first < results.rows.size(); first += kRowsPerPart) {
    const std::size_t end = std::min(first + kRowsPerPart, results.rows.size());
    table.rows.clear();
    for (std::size_t i = first; i < end; ++i) {
      const Row& row = results.rows[i];
      const study::Reference& reference = row.reference;
      Entry best = {"-"};
      if (reference.plan) {
        best.text = absl::StrCat(reference.Optimal() ? "optimum " : "", reference.plan->size());
      }
      auto& entries = table.rows.emplace_back();
      entries = {{row.item.name},
                 {absl::StrCat(row.item.instance.jobs.size())},
                 {absl::StrFormat("%.2f", MeanDistance(row.item.instance))},
                 {absl::StrCat(reference.lower_bound)},
                 {reference.proof},
                 best};
      for (std::size_t solver = 0; solver < results.solvers.size(); ++solver) {
        entries.push_back(RunEntry(results, row, solver));
      }
    }
    absl::StrAppend(&html, first == 0 ? "<details open>" : "<details>", "<summary>Instances ",
                    first + 1, " to ", end, "</summary>", CellsHtml(table), "</details>\n");
  }
  return html;
}

// The solver's complete plans by their gap to the best known plan, smallest first.
std::vector<std::pair<double, const Row*>> SortedGaps(const Results& results, std::size_t solver) {
  std::vector<std::pair<double, const Row*>> gaps;
  for (const Row& row : results.rows) {
    if (!row.Finished() || row.runs[solver]->verdict != study::Verdict::kOk) continue;
    const auto best = static_cast<int>(row.reference.plan->size());
    gaps.emplace_back(study::GapPercent(row.runs[solver]->outcome.rolls, best), &row);
  }
  std::ranges::sort(gaps);
  return gaps;
}

Table WorstTable(const Results& results) {
  Table table{"Largest gaps",
              "Where each solver's complete plans have the most to gain.",
              {{"solver", false}, {"instance", false}, {"rolls"}, {"gap"}, {"to", false}}};
  for (std::size_t solver = 0; solver < results.solvers.size(); ++solver) {
    const auto gaps = SortedGaps(results, solver);
    for (std::size_t i = 1; i <= std::min(kWorstPerSolver, gaps.size()); ++i) {
      const auto [gap, row] = gaps[gaps.size() - i];
      if (gap == 0) break;
      table.rows.push_back(
          {{results.solvers[solver].name},
           {row->item.name},
           RunEntry(results, *row, solver),
           {Percent(gap)},
           {absl::StrCat(BestPlan(row->reference).name, ", ", row->reference.plan->size())}});
    }
  }
  return table;
}

Plot ProfilePlot(const Results& results, const Summary& summary) {
  const study::Group& all = summary.all;
  const std::string base = all.proven == all.cases ? "optimum" : "best known plan";
  Plot plot{.title = "How often each solver comes within a gap",
            .x = {"gap to " + base + " (%)", true},
            .y = {"instances (%)"},
            .marks = false};
  double widest = 1;
  for (std::size_t solver = 0; solver < results.solvers.size(); ++solver) {
    const auto gaps = SortedGaps(results, solver);
    auto& points = plot.series.emplace_back(Series{results.solvers[solver].name}).points;
    const std::size_t steps = std::min(gaps.size(), kProfilePoints);
    points = {PlotPoint{}};
    for (std::size_t step = 1; step <= steps; ++step) {
      const std::size_t count = step * gaps.size() / steps;
      const double gap = gaps[count - 1].first;
      points.emplace_back(PlotPoint{gap, points.back()->y});
      points.emplace_back(PlotPoint{gap, 100.0 * static_cast<double>(count) / all.cases});
      widest = std::max(widest, gap);
    }
  }
  for (Series& series : plot.series)
    series.points.emplace_back(PlotPoint{widest, series.points.back()->y});
  return plot;
}

template <typename EstimateOf>
Plot GroupPlot(const Results& results, const std::vector<study::Group>& groups, const Axis& x,
               const Axis& y, EstimateOf estimate_of) {
  Plot plot{y.label + " by " + x.label, x, y};
  plot.title[0] = absl::ascii_toupper(plot.title[0]);
  for (std::size_t solver = 0; solver < results.solvers.size(); ++solver) {
    auto& points = plot.series.emplace_back(Series{results.solvers[solver].name}).points;
    for (const study::Group& group : groups) {
      const study::Standing& standing = group.standings[solver];
      const study::Estimate estimate = estimate_of(standing);
      auto& point = points.emplace_back();
      if (estimate.mean && standing.verdicts[study::Verdict::kOk] == group.cases) {
        point = {group.position, *estimate.mean, estimate.margin.value_or(0)};
      }
    }
  }
  return plot;
}

std::string BreakdownHtml(const Results& results, const std::vector<study::Group>& groups,
                          const Axis& feature) {
  const Table table = BreakdownTable(results, feature.label, groups, false);
  if (table.rows.empty()) return "";
  Plot rolls = GroupPlot(results, groups, feature, {"mean rolls"},
                         [](const study::Standing& standing) { return standing.rolls; });
  Series& bound = rolls.series.emplace_back(Series{"proven lower bound"});
  for (const study::Group& group : groups) {
    bound.points.emplace_back(PlotPoint{group.position, group.mean_lower_bound});
  }
  std::string plots = PlotHtml(rolls);
  for (const auto yardstick : {study::Yardstick::kOptimum, study::Yardstick::kBestKnown}) {
    plots += PlotHtml(GroupPlot(
        results, groups, feature, {GapLabel(yardstick) + " (%)", true},
        [yardstick](const study::Standing& standing) { return standing.gaps[yardstick]; }));
  }
  return absl::StrCat(HeadingHtml(table),
                      "<p>Bars are 95% intervals. A solver has no point where it failed.</p>"
                      "<div class=\"plots\">",
                      plots, "</div>", CellsHtml(table));
}

Table SetupTable(const Results& results) {
  Table table{
      "Setup", "", {{"solver", false}, {"command", false}, {"seconds"}, {"machine", false}}};
  for (std::size_t i = 0; i < results.solvers.size(); ++i) {
    std::set<std::string> machines;
    for (const Row& row : results.rows) {
      if (!row.runs[i]) continue;
      const study::Setting& setting = row.runs[i]->setting;
      machines.insert(absl::StrCat(setting.processor, ", ", setting.jobs, " at a time on ",
                                   setting.cores, " cores"));
    }
    const study::Identity& solver = results.solvers[i];
    table.rows.push_back({{solver.name},
                          {.text = solver.command, .style = "code"},
                          {absl::StrCat(solver.seconds)},
                          {absl::StrJoin(machines, "; ")}});
  }
  return table;
}

}  // namespace
}  // namespace report

std::string ReportPage(const study::Results& results, const study::Summary& summary) {
  using namespace report;
  constexpr const char* kTemplate =
#include "report.html.inc"
      ;
  constexpr const char* kStyle =
#include "report.css.inc"
      ;
  const std::string body = absl::StrCat(
      TableHtml(StandingsTable(results, summary)), "<div class=\"plots\">",
      PlotHtml(ProfilePlot(results, summary)), "</div>",
      TableHtml(FailuresTable(results, kFailuresInPage)), TableHtml(PairsTable(results, summary)),
      BreakdownHtml(results, summary.by_packages, {.label = PackagesLabel(results), .whole = true}),
      BreakdownHtml(results, summary.by_distance, {"mean distance"}),
      TableHtml(WorstTable(results)), TableHtml(UsageTable(results, summary)),
      TableHtml(SetupTable(results)));
  return absl::StrReplaceAll(kTemplate, {{"{{style}}", kStyle},
                                         {"{{headline}}", EscapeMarkup(Headline(results, summary))},
                                         {"{{summary}}", body},
                                         {"{{runs}}", InstancesHtml(results)},
                                         {"{{version}}", std::string(Version())}});
}

}  // namespace dice::render
