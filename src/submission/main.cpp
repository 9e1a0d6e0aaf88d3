// The contest's program: an instance on standard input, a plan on standard output.

#include <iostream>
#include <iterator>
#include <string>

#include "dice/planner/stitch.h"
#include "dice/puzzle/replay.h"
#include "dice/puzzle/text.h"

int main() {
  // Of the 2 s that we take the limit to be, the rest is for starting and ending the process.
  const dice::Budget budget(1.9, 768 * dice::kMebibyte);
  const std::string text(std::istreambuf_iterator<char>(std::cin), {});
  const absl::StatusOr<dice::Instance> instance = dice::ParseInstance(text, "standard input");
  if (!instance.ok()) {
    std::cerr << instance.status().message() << '\n';
    return 2;
  }
  const dice::Plan plan = *dice::planner::Stitch(*instance, budget).plan;
  if (!dice::Solves(*instance, plan)) {
    std::cerr << "the plan does not deliver every package\n";
    return 1;
  }
  std::cout << dice::FormatPlan(plan);
}
