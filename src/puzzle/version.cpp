#include "dice/puzzle/version.h"

namespace dice {

std::string_view Version() { return DICE_VERSION; }

}  // namespace dice
