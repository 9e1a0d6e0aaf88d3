// The shape of the work that is left, kept up to date cell by cell.
#pragma once

#include <array>
#include <cstdint>

#include "dice/puzzle/state.h"

namespace dice::heuristics {

// A cell is unfinished until it has its final content. It is free, for the die to roll over, until
// it holds a delivered package.
class Region {
 public:
  static constexpr int kLargestSquare = 4;

  // Starts with every cell finished and none free, and then takes each from `state`.
  Region(Board board, const State& state, const PerCell<Package>& goal);

  // Notes that `cell` now holds `package`, and must end with `goal`.
  void Set(Cell cell, Package package, Package goal);

  // The edges between an unfinished cell and a finished one or a wall.
  int perimeter() const { return perimeter_; }
  // The sum over cells of how much the largest free square with its corner there exceeds one cell
  // a side, up to kLargestSquare.
  int squares() const { return squares_; }
  // The sides of `cell` that face a wall or a finished cell.
  int ShelteredSides(Cell cell) const;

 private:
  // A row is a mask of its columns. Both are padded, so that no look-up needs a check.
  static constexpr int kPadding = kLargestSquare - 1;
  using Rows = std::array<std::uint32_t, kMaxSize + 2 * kPadding>;

  int FreeSquaresOver(int row, int column) const;

  Rows unfinished_{};
  Rows free_{};
  int perimeter_ = 0;
  int squares_ = 0;
};

}  // namespace dice::heuristics
