// The tables that the terminal and the report's page share.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "dice/study/results.h"
#include "dice/study/summary.h"

namespace dice::render::report {

struct Entry {
  std::string text;
  std::string link = {};
  const char* style = nullptr;  // A class of report.css.
};

struct Column {
  std::string heading;
  bool numeric = true;
};

struct Table {
  std::string title;
  std::string note;
  std::vector<Column> columns;
  std::vector<std::vector<Entry>> rows = {};
};

// "gap to optimum" and so on.
std::string GapLabel(study::Yardstick yardstick);
std::string Percent(double value);

// What "M" is called: the cases may be clusters.
std::string PackagesLabel(const study::Results& results);

// What was compared, and what is missing.
std::string Headline(const study::Results& results, const study::Summary& summary);

Table StandingsTable(const study::Results& results, const study::Summary& summary);
Table UsageTable(const study::Results& results, const study::Summary& summary);
Table PairsTable(const study::Results& results, const study::Summary& summary);
// A brief one has only the gaps to the optimum and to the best known plan.
Table BreakdownTable(const study::Results& results, const std::string& feature,
                     const std::vector<study::Group>& groups, bool brief);
// The first `limit` failed runs of each solver.
Table FailuresTable(const study::Results& results, int limit);

}  // namespace dice::render::report
