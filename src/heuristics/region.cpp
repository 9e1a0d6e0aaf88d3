#include "heuristics/region.h"

#include <bit>

namespace dice::heuristics {

Region::Region(Board board, const State& state, const PerCell<Package>& goal) {
  for (const Cell cell : board.Cells()) Set(cell, state.floor[cell], goal[cell]);
}

void Region::Set(Cell cell, Package package, Package goal) {
  const int row = Row(cell) + kPadding;
  const int column = Column(cell) + kPadding;
  const std::uint32_t bit = 1U << column;
  const bool unfinished = package != goal;
  if (unfinished != ((unfinished_[row] & bit) != 0)) {
    unfinished_[row] ^= bit;
    perimeter_ += (unfinished ? 1 : -1) * (2 * ShelteredSides(cell) - 4);
  }
  const bool free = unfinished || goal == Package::kNone;
  if (free != ((free_[row] & bit) != 0)) {
    free_[row] |= bit;
    squares_ += (free ? 1 : -1) * FreeSquaresOver(row, column);
    if (!free) free_[row] ^= bit;
  }
}

int Region::ShelteredSides(Cell cell) const {
  const int row = Row(cell) + kPadding;
  const int column = Column(cell) + kPadding;
  const auto open = [&](int i, int j) { return static_cast<int>(unfinished_[i] >> j & 1); };
  return 4 - open(row - 1, column) - open(row + 1, column) - open(row, column - 1) -
         open(row, column + 1);
}

// A corner whose largest square has side k is the corner of one square of each side from 2 to k,
// so it is enough to count squares.
int Region::FreeSquaresOver(int row, int column) const {
  int count = 0;
  for (int side = 2; side <= kLargestSquare; ++side) {
    for (int top = row - side + 1; top <= row; ++top) {
      std::uint32_t columns = ~0U;
      for (int i = 0; i < side; ++i) columns &= free_[top + i];
      std::uint32_t corners = ((1U << side) - 1) << (column - side + 1);
      for (int i = 0; i < side; ++i) corners &= columns >> i;
      count += std::popcount(corners);
    }
  }
  return count;
}

}  // namespace dice::heuristics
