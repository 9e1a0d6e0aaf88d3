// Sixteen floats at once, one for each package of a batch.
#pragma once

#include <cstdint>

namespace dice::bounds::lp {

inline constexpr int kLanes = 16;
using Floats = float __attribute__((vector_size(4 * kLanes)));
using Bits = std::int32_t __attribute__((vector_size(4 * kLanes)));

// For storage: a bare vector is aligned only as far as the default instruction set needs.
struct alignas(sizeof(Floats)) Lanes {
  Floats of = {};
};

// These use signs, since GCC 12 splits comparisons of floats in cloned functions into scalars.
inline Bits NegativeMask(Floats v) { return reinterpret_cast<Bits>(v) >> 31; }
inline Floats Masked(Floats v, Bits mask) {
  return reinterpret_cast<Floats>(reinterpret_cast<Bits>(v) & mask);
}
inline Floats PositivePart(Floats v) { return Masked(v, ~NegativeMask(v)); }

inline float Sum(Floats v) {
  const auto eight = __builtin_shufflevector(v, v, 0, 1, 2, 3, 4, 5, 6, 7) +
                     __builtin_shufflevector(v, v, 8, 9, 10, 11, 12, 13, 14, 15);
  const auto four = __builtin_shufflevector(eight, eight, 0, 1, 2, 3) +
                    __builtin_shufflevector(eight, eight, 4, 5, 6, 7);
  const auto two = four + __builtin_shufflevector(four, four, 2, 3, 0, 1);
  return two[0] + two[1];
}

}  // namespace dice::bounds::lp
