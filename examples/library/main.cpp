// Plans the instance in a file and prints the plan.

#include <iostream>

#include "dice/planner/stitch.h"
#include "dice/puzzle/files.h"
#include "dice/puzzle/text.h"

int main(int argc, char** argv) {
  const absl::StatusOr<dice::Instance> instance = dice::ReadInstance(argc > 1 ? argv[1] : "-");
  if (!instance.ok()) {
    std::cerr << instance.status().message() << '\n';
    return 2;
  }
  const dice::Solution solution = dice::planner::Stitch(*instance, dice::Budget(0.5));
  std::cout << dice::FormatPlan(*solution.plan);
}
