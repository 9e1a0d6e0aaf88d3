#include "puzzle/scanner.h"

#include <algorithm>
#include <array>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"

namespace dice {
namespace {

constexpr auto kIsSeparator = [] {
  std::array<bool, 256> table{};
  for (const unsigned char c : std::string_view(" \t\f\v,;|\"'[]")) table[c] = true;
  return table;
}();

// The length of the separator that `text` starts with, or 0.
std::size_t SeparatorLength(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  if (text.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
  return !text.empty() && kIsSeparator[static_cast<unsigned char>(text.front())] ? 1 : 0;
}

}  // namespace

absl::StatusOr<Scanner> Scanner::Open(std::string_view text, std::string_view name) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  Scanner scanner(text, name);
  if (text.find('\0') != std::string_view::npos) {
    return scanner.Error("the file is UTF-16 or binary; save it as UTF-8 text");
  }
  return scanner;
}

bool Scanner::NextLine() {
  line_ = {};
  while (line_.empty() && !unread_.empty()) {
    line_ = {unread_.begin(),
             std::ranges::find_if(unread_, [](char c) { return c == '\n' || c == '\r'; })};
    unread_.remove_prefix(line_.size());
    if (!unread_.empty()) unread_.remove_prefix(unread_.starts_with("\r\n") ? 2 : 1);
    ++line_number_;
    line_ = line_.substr(0, std::min(line_.find('#'), line_.find("//")));
    SkipSeparators();
  }
  return !line_.empty();
}

std::optional<std::string_view> Scanner::NextWord() {
  if (line_.empty()) return std::nullopt;
  std::size_t length = 0;
  while (length < line_.size() && SeparatorLength(line_.substr(length)) == 0) ++length;
  const std::string_view word = line_.substr(0, length);
  line_.remove_prefix(length);
  SkipSeparators();
  return word;
}

void Scanner::SkipSeparators() {
  while (const std::size_t length = SeparatorLength(line_)) line_.remove_prefix(length);
}

absl::Status Scanner::Error(const std::string& cause, absl::StatusCode code) const {
  return {code, absl::StrCat(std::string(name_), ":", std::max(line_number_, 1), ": ", cause)};
}

std::string Quoted(std::string_view word) {
  constexpr std::size_t kLongest = 24;
  return absl::StrCat("'", absl::CHexEscape(std::string(word.substr(0, kLongest))),
                      word.size() > kLongest ? "...'" : "'");
}

}  // namespace dice
