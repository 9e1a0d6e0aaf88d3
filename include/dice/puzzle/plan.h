// A plan: the rolls to make, in order.
#pragma once

#include <string>
#include <vector>

#include "dice/puzzle/board.h"

namespace dice {

using Plan = std::vector<Roll>;

inline constexpr int kMaxRolls = 10'000;

// The rolls as one word, such as "RDRUL".
std::string ToString(const Plan& plan);

}  // namespace dice
