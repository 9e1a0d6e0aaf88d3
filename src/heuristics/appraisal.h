// A guess at the rolls that each package still adds to a plan that carries several at once.
//
// It grows more slowly than the package's own transfer cost, because a long way is shared with
// more packages than a short one. It is no bound in either direction.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "dice/graph/transfers.h"
#include "dice/puzzle/state.h"

namespace dice::heuristics {

class Appraisal {
 public:
  // Values are counted in this fraction of a roll.
  static constexpr int kUnitsPerRoll = 256;

  // All in rolls.
  struct Weights {
    double transfer;  // Times the square root of the transfer cost.
    double distance;  // Times the straight-line distance to the power `exponent`.
    double exponent;
    double held;   // Added on the die,
    double lying;  // or on the floor.
  };

  Appraisal(const Transfers& transfers, const Weights& weights);

  // Both are 0 for no package, and Lying is 0 for a delivered one.
  int Held(Package package, Cell die, Face face) const { return Values(package, die)[Index(face)]; }
  int Lying(Package package, Cell cell) const { return Values(package, cell)[kLying]; }

  int Load(const PerFace<Package>& load, Cell die) const {
    int sum = 0;
    for (const Face face : kFaces) sum += Held(load[face], die, face);
    return sum;
  }

 private:
  static constexpr int kLying = kFaces.size();
  using Entry = std::array<std::int16_t, kLying + 1>;

  const Entry& Values(Package package, Cell cell) const { return values_[Index(package)][cell]; }

  std::vector<PerCell<Entry>> values_;  // By package.
};

constexpr int Units(double rolls) { return static_cast<int>(rolls * Appraisal::kUnitsPerRoll); }

}  // namespace dice::heuristics
