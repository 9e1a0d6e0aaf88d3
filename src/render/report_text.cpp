// The report for a terminal.

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "dice/render/report.h"
#include "render/report_tables.h"

namespace dice::render {
namespace report {
namespace {

constexpr std::size_t kNoteWidth = 100;
constexpr int kFailuresInText = 3;

// In code points of UTF-8.
std::size_t Width(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string Wrapped(const std::string& prose) {
  std::string text;
  std::size_t column = 0;
  for (const absl::string_view word : absl::StrSplit(prose, ' ')) {
    if (column + word.size() > kNoteWidth) column = 0;
    if (!text.empty()) text += column == 0 ? '\n' : ' ';
    absl::StrAppend(&text, word);
    column += word.size() + 1;
  }
  return text + "\n";
}

std::string TableText(const Table& table) {
  if (table.rows.empty()) return "";
  std::vector<std::vector<std::string>> lines(1);
  for (const Column& column : table.columns) lines[0].push_back(Printable(column.heading));
  for (const std::vector<Entry>& row : table.rows) {
    lines.emplace_back();
    for (const Entry& entry : row) lines.back().push_back(Printable(entry.text));
  }
  std::vector<std::size_t> widths(table.columns.size());
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], Width(line[i]));
  }
  std::string text = "\n" + table.title + "\n";
  for (const std::vector<std::string>& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      const std::string padding(widths[i] - Width(line[i]), ' ');
      absl::StrAppend(&text, "  ",
                      table.columns[i].numeric ? padding + line[i] : line[i] + padding);
    }
    absl::StripTrailingAsciiWhitespace(&text);
    text += '\n';
  }
  return table.note.empty() ? text : text + Wrapped(table.note);
}

}  // namespace
}  // namespace report

std::string Printable(const std::string& text) {
  std::string printable;
  for (const char byte : text) {
    // UTF-8 writes the second range of control characters, U+0080 to U+009F, as C2 80 to C2 9F.
    const bool high_control = printable.ends_with('\xC2') && (byte & 0xE0) == 0x80;
    if (high_control) printable.pop_back();
    printable += high_control || absl::ascii_iscntrl(byte) ? ' ' : byte;
  }
  return printable;
}

std::string ReportText(const study::Results& results, const study::Summary& summary) {
  using namespace report;
  std::string text = Wrapped(Headline(results, summary));
  text += TableText(StandingsTable(results, summary));
  text += TableText(UsageTable(results, summary));
  text += TableText(PairsTable(results, summary));
  for (const auto& [feature, groups] : {std::pair(PackagesLabel(results), &summary.by_packages),
                                        {"mean distance", &summary.by_distance}}) {
    if (groups->size() > 1) text += TableText(BreakdownTable(results, feature, *groups, true));
  }
  return text + TableText(FailuresTable(results, kFailuresInText));
}

}  // namespace dice::render
