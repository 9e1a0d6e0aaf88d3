// The open and closed states of a best-first search.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "dice/puzzle/solution.h"
#include "exact/state_table.h"

namespace dice::exact {

class Frontier {
 public:
  // The priority of a state that is not worth keeping.
  static constexpr int kHopeless = -1;

  Frontier(const Space& space, std::size_t max_bytes)
      : space_(space), states_(space, max_bytes, kOpenBytesPerState), child_(space.stride()) {}

  bool HasRoomFor(std::size_t states) const { return states_.room() >= states; }
  std::size_t bytes() const { return states_.bytes(); }
  std::optional<std::uint32_t> Find(Cell die, const Place* row) const {
    return states_.Find(die, row);
  }
  int depth(std::uint32_t state) const { return states_[state].depth; }

  void AddRoot(Cell die, const Place* row, int priority) {
    Open(states_.Add(die, row, {}), priority);
  }

  // The least priority of an open state, if any is open.
  std::optional<int> Least() {
    for (; least_ < std::ssize(open_); ++least_) {
      std::vector<std::uint32_t>& bucket = open_[least_];
      while (!bucket.empty() && states_[bucket.back()].priority != least_) bucket.pop_back();
      if (!bucket.empty()) return least_;
      bucket.shrink_to_fit();
    }
    return std::nullopt;
  }

  // Closes the newest state of the priority that Least has just returned. Each child that is new,
  // or nearer than before, is opened with priority(die, row, depth), and then passed to
  // opened(state, die, row).
  template <typename Priority, typename Opened>
  void Expand(Counters& counters, Priority priority, Opened opened) {
    const std::uint32_t parent = open_[least_].back();
    states_[parent].priority = kClosed;
    const auto depth = static_cast<std::int16_t>(states_[parent].depth + 1);
    for (const Roll roll : kRolls) {
      if (!space_.board().CanRoll(states_.die(parent), roll)) continue;
      const Cell die = Neighbour(states_.die(parent), roll);
      Move(roll, die).Apply(states_.row(parent), space_.stride(), child_.data());
      ++counters.generated;
      const std::optional<std::uint32_t> known = states_.Find(die, child_.data());
      if (known && states_[*known].depth <= depth) continue;
      const int rank = priority(die, child_.data(), depth);
      if (rank == kHopeless) continue;
      if (known && states_[*known].priority == kClosed) ++counters.reopened;
      const std::uint32_t state = known ? *known : states_.Add(die, child_.data(), {});
      states_[state] = {parent, depth, kClosed, roll};
      Open(state, rank);
      opened(state, die, child_.data());
    }
  }

  Plan PlanTo(std::uint32_t state) const {
    Plan plan;
    for (; states_[state].depth > 0; state = states_[state].parent) {
      plan.push_back(states_[state].roll);
    }
    std::ranges::reverse(plan);
    return plan;
  }

 private:
  static constexpr std::int16_t kClosed = -1;
  static constexpr std::size_t kOpenBytesPerState = 8;

  struct Node {
    std::uint32_t parent = 0;
    std::int16_t depth = 0;
    std::int16_t priority = kClosed;  // An entry in any other bucket is stale.
    Roll roll = {};
  };

  void Open(std::uint32_t state, int priority) {
    if (priority >= std::ssize(open_)) open_.resize(priority + 1);
    open_[priority].push_back(state);
    states_[state].priority = static_cast<std::int16_t>(priority);
    least_ = std::min(least_, priority);
  }

  const Space& space_;
  StateTable<Node> states_;
  std::vector<std::vector<std::uint32_t>> open_;  // By priority.
  int least_ = 0;
  std::vector<Place> child_;
};

}  // namespace dice::exact
