#include "dice/puzzle/plan.h"

namespace dice {

std::string ToString(const Plan& plan) {
  std::string word;
  for (const Roll roll : plan) word += Letter(roll);
  return word;
}

}  // namespace dice
