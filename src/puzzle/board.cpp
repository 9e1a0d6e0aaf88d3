#include "dice/puzzle/board.h"

#include "absl/strings/str_cat.h"

namespace dice {

std::string ToString(Cell cell) { return absl::StrCat("(", Row(cell), ",", Column(cell), ")"); }

std::vector<Cell> Board::Cells() const {
  std::vector<Cell> cells(size * size);
  for (int i = 0; i < size * size; ++i) cells[i] = CellAt(i / size, i % size);
  return cells;
}

}  // namespace dice
