#pragma once

#include <string_view>

namespace dice {

// The library's version, such as "0.1.0".
std::string_view Version();

}  // namespace dice
