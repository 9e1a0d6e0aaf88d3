#pragma once

#include <utility>

namespace dice::planner {

// Calls `body` with 0 to kCount - 1 as constants, so that what depends on them folds away.
template <int kCount, typename Body>
void Unrolled(Body body) {
  [&]<int... kIndex>(std::integer_sequence<int, kIndex...>) {
    (body(std::integral_constant<int, kIndex>()), ...);
  }
  (std::make_integer_sequence<int, kCount>());
}

}  // namespace dice::planner
