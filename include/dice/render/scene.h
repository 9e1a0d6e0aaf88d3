// What a replay page or a picture shows.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "dice/puzzle/instance.h"
#include "dice/puzzle/plan.h"

namespace dice::render {

struct NamedPlan {
  std::string name;
  Plan plan;
  std::string fault = {};  // Why the plan ends early, as ParsedPlan has it; empty if it does not.
};

struct Scene {
  std::string title;
  Instance instance;
  std::vector<NamedPlan> plans = {};  // The first two are shown side by side.
  // The number of rolls after which to show it. Without one, a page opens at the start and a
  // picture shows the end.
  std::optional<int> roll = {};
};

// `plan` up to its first illegal roll, which becomes its fault.
NamedPlan LegalPart(Board board, NamedPlan plan);

}  // namespace dice::render
