#include "dice/render/scene.h"

#include "dice/puzzle/replay.h"

namespace dice::render {

NamedPlan LegalPart(Board board, NamedPlan plan) {
  Cell die = Cell::kOrigin;
  for (int made = 0; made < std::ssize(plan.plan); ++made) {
    const Roll roll = plan.plan[made];
    if (const absl::Status legal = CheckRoll(board, die, roll, made + 1); !legal.ok()) {
      plan.plan.resize(made);
      plan.fault = std::string(legal.message());
      break;
    }
    die = Neighbour(die, roll);
  }
  return plan;
}

}  // namespace dice::render
