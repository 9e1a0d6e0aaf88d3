#include "dice/exact/solve.h"

#include <algorithm>
#include <queue>
#include <string>
#include <tuple>

#include "absl/container/flat_hash_map.h"
#include "dice/graph/transfers.h"

namespace dice::exact {
namespace {

// The die's cell, then each package's place.
using Key = std::vector<std::uint16_t>;

int Estimate(const Subproblem& subproblem, const Key& key) {
  const Transfers& transfers = Transfers::For(subproblem.board);
  const Cell die = static_cast<Cell>(key[0]);
  int longest = subproblem.end ? Distance(die, *subproblem.end) : 0;
  int wrong = 0;
  for (std::size_t i = 1; i < key.size(); ++i) {
    const Place place = Place::FromIndex(key[i]);
    const Place goal = subproblem.errands[i - 1].goal;
    if (place == goal) continue;
    longest = std::max(longest, 1);
    if (goal.held()) continue;
    ++wrong;
    longest = std::max(longest, place.held() ? transfers.Held(die, place.face(), goal.cell())
                                             : RollsToEnter(die, place.cell()) +
                                                   transfers.Lying(place.cell(), goal.cell()));
  }
  return std::max(longest, wrong);
}

}  // namespace

Solution Solve(const Subproblem& subproblem, const Budget& budget, const Options& options) {
  Solution solution;
  if (options.known && Solves(subproblem, *options.known)) solution.plan = options.known;
  Key root = {static_cast<std::uint16_t>(subproblem.die)};
  for (const Errand errand : subproblem.errands) root.push_back(errand.start.index());
  using Entry = std::tuple<int, int, Key, Plan>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  absl::flat_hash_map<Key, int> depths;
  open.emplace(Estimate(subproblem, root), Estimate(subproblem, root), root, Plan{});
  const int upper = solution.plan ? std::ssize(*solution.plan) : kMaxRolls;
  while (!open.empty()) {
    auto [f, h, key, plan] = open.top();
    open.pop();
    solution.lower_bound = std::max({solution.lower_bound, options.lower_bound, f});
    if (h == 0) solution.Offer(plan);
    if (h == 0 || upper <= options.factor * solution.lower_bound) return solution;
    std::optional<Stop> stop = budget.Poll();
    if (++solution.counters.expanded > options.max_expansions.value_or(1 << 30)) stop = Stop::kTime;
    if (depths.size() * (200 + 4 * key.size()) > budget.memory_bytes() || key.size() > 200 ||
        f > 150) {
      stop = Stop::kMemory;
    }
    if (stop) {
      solution.stop = *stop;
      return solution;
    }
    for (const Roll roll : kRolls) {
      if (!subproblem.board.CanRoll(static_cast<Cell>(key[0]), roll)) continue;
      const Cell landing = Neighbour(static_cast<Cell>(key[0]), roll);
      Key child = key;
      child[0] = Index(landing);
      for (std::size_t i = 1; i < key.size(); ++i) {
        child[i] = Place::FromIndex(key[i]).After(roll, landing).index();
      }
      ++solution.counters.generated;
      const int depth = std::ssize(plan) + 1;
      const int rest = Estimate(subproblem, child);
      if (depth + rest >= upper) continue;
      int& best = depths.try_emplace(child, kMaxRolls).first->second;
      if (best <= depth) continue;
      best = depth;
      plan.push_back(roll);
      open.emplace(depth + rest, rest, child, plan);
      plan.pop_back();
    }
  }
  solution.lower_bound = upper;
  return solution;
}

}  // namespace dice::exact
