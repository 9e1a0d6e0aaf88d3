// The counting bound for generated instances. It is statistical: it holds for all but a stated
// fraction of the generator's draws, and is no proof for any one of them. It has a type of its own
// so that it is not taken for a proven bound.
#pragma once

#include "dice/puzzle/generator.h"

namespace dice::bounds {

struct StatisticalBound {
  int rolls = 0;
  // At most this fraction of draws have an optimum below their `rolls`.
  double failure_probability = 0;
};

// Fails with probability at most 2^-confidence_bits.
StatisticalBound CountingBound(const Generated& generated, int confidence_bits = 20);

}  // namespace dice::bounds
