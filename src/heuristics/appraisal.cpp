#include "heuristics/appraisal.h"

#include <cmath>
#include <cstdlib>

namespace dice::heuristics {

Appraisal::Appraisal(const Transfers& transfers, const Weights& weights)
    : values_(transfers.board().size * kMaxSize) {
  std::array<int, 256> by_cost{};
  for (int cost = 0; cost < std::ssize(by_cost); ++cost) {
    by_cost[cost] = Units(weights.transfer * std::sqrt(cost));
  }
  PerCell<int> by_offset{};
  const std::vector<Cell> cells = transfers.board().Cells();
  for (const Cell offset : cells) {
    const double distance = std::hypot(Row(offset), Column(offset));
    by_offset[offset] = Units(weights.distance * std::pow(distance, weights.exponent));
  }
  const int held = Units(weights.held);
  const int lying = Units(weights.lying);
  for (const Cell home : cells) {
    if (home == Cell::kOrigin) continue;
    for (const Cell cell : cells) {
      const int way =
          by_offset[CellAt(std::abs(Row(cell) - Row(home)), std::abs(Column(cell) - Column(home)))];
      Entry& entry = values_[Index(home)][cell];
      for (const Face face : kFaces) {
        entry[Index(face)] = held + way + by_cost[transfers.Held(cell, face, home)];
      }
      entry[kLying] = cell == home ? 0 : lying + way + by_cost[transfers.Lying(cell, home)];
    }
  }
}

}  // namespace dice::heuristics
