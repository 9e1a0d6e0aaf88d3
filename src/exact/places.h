// The puzzle's State, seen by places.
#pragma once

#include <optional>
#include <vector>

#include "dice/exact/subproblem.h"

namespace dice::exact {

inline Package& At(State& state, Place place) {
  return place.held() ? state.load[place.face()] : state.floor[place.cell()];
}

// Calls visit(package, place) for every package.
template <typename Visit>
void ForEachPackage(const State& state, Visit visit) {
  for (int index = 0; index < kMaxCells; ++index) {
    const Cell cell = static_cast<Cell>(index);
    if (state.floor[cell] != Package::kNone) visit(state.floor[cell], Place(cell));
  }
  for (const Face face : kFaces) {
    if (state.load[face] != Package::kNone) visit(state.load[face], Place(face));
  }
}

// The errands that `plan` leaves undone; nothing if it leaves the board or misses the end cell.
std::optional<std::vector<int>> Misplaced(const Subproblem& subproblem, const Plan& plan);

}  // namespace dice::exact
