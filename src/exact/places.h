// The puzzle's State, seen by places.
#pragma once

#include "dice/exact/subproblem.h"

namespace dice::exact {

inline Package& At(State& state, Place place) {
  return place.held() ? state.load[place.face()] : state.floor[place.cell()];
}

inline bool Moves(Errand errand) { return errand.start != errand.goal; }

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

}  // namespace dice::exact
