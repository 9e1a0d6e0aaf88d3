// A cell on the command line.
#pragma once

#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "dice/puzzle/board.h"

namespace dice::cli {

// Reads "ROW,COLUMN", the value of `option`.
inline absl::StatusOr<Cell> ParseCell(const char* option, const std::string& text, Board board) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(text, absl::MaxSplits(',', 1));
  int row = 0;
  int column = 0;
  if (absl::SimpleAtoi(parts.first, &row) && absl::SimpleAtoi(parts.second, &column) &&
      board.Contains(row, column)) {
    return CellAt(row, column);
  }
  return absl::InvalidArgumentError(absl::StrFormat(
      "%s: expected ROW,COLUMN, each from 0 to %d, not '%s'", option, board.size - 1, text));
}

}  // namespace dice::cli
