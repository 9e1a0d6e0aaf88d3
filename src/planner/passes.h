// Runs beams over one instance, and keeps the best complete plan that any of them finds.
#pragma once

#include <functional>

#include "dice/planner/stitch.h"
#include "planner/beam.h"

namespace dice::planner {

class Passes {
 public:
  // `best` must hold a complete plan. It, and the other arguments, must outlive this.
  Passes(const Instance& instance, const StitchOptions& options, Solution& best);

  // A beam of one width from the start.
  void AtWidth(int width, const Budget& budget);
  // A beam that keeps the best plan's first `kept` rolls and uses the budget's time, if it can at
  // `max_width`.
  void InTime(int kept, int max_width, const Budget& budget);

  // About how long a beam of this width would take from the start.
  double SecondsFor(int width) const;

 private:
  using WidthRule = std::function<int(const Beam&)>;
  // Grows `plan` by a beam. Returns whether the budget cut that short.
  bool Extend(Plan& plan, int max_width, const WidthRule& width, const Budget& budget);
  void Run(Plan plan, int max_width, const WidthRule& width, const Budget& budget);
  State After(const Plan& plan) const;

  const StitchOptions& options_;
  Solution& best_;
  Layout layout_;
  Network network_;

  Stopwatch since_report_;
  double seconds_per_state_ = 2e-7;
};

}  // namespace dice::planner
