// Sweeps the plan with windows of one length until none can be shortened, then with longer ones.
// A stretch inside a shortest stretch is itself shortest, so a clean sweep with windows of length L
// that start every s rolls proves every stretch of L - s + 1 rolls.

#include "dice/exact/windows.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "dice/exact/solve.h"
#include "dice/puzzle/state.h"

namespace dice::exact {

Improvement ImproveWindows(const Instance& instance, const Plan& plan, const Budget& budget,
                           const WindowOptions& options) {
  Improvement result{.plan = plan, .counters = {}};
  Plan& rolls = result.plan;
  for (int length = 2; result.proved_window < std::min<int>(options.max_window, rolls.size());) {
    length = std::min<int>({length, options.max_window, static_cast<int>(rolls.size())});
    bool clean = true;
    State from = InitialState(instance);
    for (int first = 0; first + length <= std::ssize(rolls); from.Apply(rolls[first++])) {
      const Plan stretch(rolls.begin() + first, rolls.begin() + first + length);
      State to = from;
      for (const Roll roll : stretch) to.Apply(roll);
      Subproblem window = Window(instance.board, from, to);
      if (first + length == std::ssize(rolls)) window.end.reset();
      Options search{.known = stretch};
      if (options.max_expansions) {
        search.max_expansions = *options.max_expansions - result.counters.expanded;
      }
      const Solution solution = Solve(window, budget, search);
      result.counters += solution.counters;
      if (solution.stop != Stop::kFinished) {
        result.stop = solution.stop;
        return result;
      }
      if (*solution.plan == stretch) continue;
      const auto at = rolls.erase(rolls.begin() + first, rolls.begin() + first + length);
      rolls.insert(at, solution.plan->begin(), solution.plan->end());
      clean = false;
      result.proved_window = 0;
      if (first >= std::ssize(rolls)) break;
    }
    if (clean) result.proved_window = length++;
  }
  return result;
}

}  // namespace dice::exact
