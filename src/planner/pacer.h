// Chooses the beam's width so that it finishes just inside its time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "dice/puzzle/budget.h"

namespace dice::planner {

class Pacer {
 public:
  static constexpr int kMinWidth = 8;

  // `work` holds Node::Work along a known plan, which tells how many levels remain from a given
  // amount. `seconds_per_state` is a first estimate, which measurements then replace.
  Pacer(std::vector<int> work, double seconds_per_state, const Budget& budget)
      : work_(std::move(work)),
        budget_(budget),
        last_time_(budget.Elapsed()),
        seconds_(seconds_per_state * states_) {
    std::ranges::sort(work_);
  }

  // The width of the next level, given the leader's work and the states made so far.
  int Width(int work, std::int64_t states_made) {
    constexpr double kMemory = 0.85;
    const double now = budget_.Elapsed();
    seconds_ = kMemory * seconds_ + now - std::exchange(last_time_, now);
    states_ = kMemory * states_ +
              static_cast<double>(states_made - std::exchange(last_states_, states_made));
    // Spending a little ahead is safe, because the width falls as the time does. The margin covers
    // an ending longer than the known plan's.
    const auto levels = static_cast<double>(std::ranges::lower_bound(work_, work) - work_.begin());
    const double seconds = budget_.SecondsLeft() / (0.9 * levels + 6);
    return static_cast<int>(std::clamp(seconds / SecondsPerState(), 1.0 * kMinWidth, 1e9));
  }

  double SecondsPerState() const { return seconds_ / states_; }

 private:
  std::vector<int> work_;
  Budget budget_;
  double last_time_;
  std::int64_t last_states_ = 0;
  double states_ = 1000;  // This and `seconds_` are sums in which old levels fade.
  double seconds_;
};

}  // namespace dice::planner
