// Groups of packages that are worth solving together.
#pragma once

#include <vector>

#include "dice/puzzle/board.h"
#include "dice/puzzle/state.h"

namespace dice::exact {

enum class Affinity {
  kNearness,    // Their starts and destinations lie close together.
  kDependency,  // One lies on another's destination. Nearness fills the room that is left.
};

// Splits the undelivered packages into clusters of at most `max_size`, which must be positive.
// Each grows from the package nearest to where the one before it ends, the first from the die.
std::vector<std::vector<Package>> Clusters(const State& state, int max_size, Affinity affinity);

}  // namespace dice::exact
