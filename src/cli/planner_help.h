// The planner's part in `dice exact`: plans to beat, bought with a share of the time.
#pragma once

#include <algorithm>
#include <optional>

#include "dice/bounds/best.h"
#include "dice/exact/solve.h"
#include "dice/planner/constructive.h"
#include "dice/planner/stitch.h"

namespace dice::cli {

class PlannerHelp {
 public:
  PlannerHelp(const exact::Subproblem& subproblem, const Budget& budget,
              const exact::Options& options)
      : budget_(budget), threads_(options.threads), share_(options.factor > 1 ? 0.5 : 0.2) {
    // The planner only delivers, and its beam only from the origin with an empty die.
    if (subproblem.end) return;
    State state{.die = subproblem.die};
    Instance instance{subproblem.board, {}};
    bool from_origin = subproblem.die == Cell::kOrigin;
    for (const auto [start, goal] : subproblem.errands) {
      if (goal.held() || goal.cell() == Cell::kOrigin) return;
      (start.held() ? state.load[start.face()] : state.floor[start.cell()]) = BoundFor(goal.cell());
      from_origin = from_origin && !start.held() && start.cell() != Cell::kOrigin;
      instance.jobs.push_back({start.cell(), goal.cell()});
    }
    first_.plan = planner::Construct(subproblem.board, state);
    if (from_origin) instance_ = std::move(instance);
    if (instance_ && !exact::Searchable(subproblem)) Substitute(*instance_);
  }

  // What it has before any search.
  const Solution& first() const { return first_; }

  // Runs the beam again once its share of the time so far pays for twice as long a run.
  void Improve(Solution& solution, std::size_t free_bytes) {
    const double seconds = share_ * budget_.Elapsed() - spent_;
    if (!instance_ || seconds < std::max(2 * last_, kLeastSeconds)) return;
    const Stopwatch stopwatch;
    Solution beam = planner::Stitch(*instance_, budget_.Slice(seconds).WithMemory(free_bytes),
                                    {.threads = threads_, .exact = false});
    if (beam.plan) solution.Offer(*std::move(beam.plan));
    last_ = seconds;
    spent_ += stopwatch.Seconds();
  }

 private:
  static constexpr double kLeastSeconds = 0.001;
  static constexpr double kSubstituteSeconds = 4;

  // Where there will be no search, the planner and the whole-instance bounds split the time.
  void Substitute(const Instance& instance) {
    const double seconds =
        budget_.SecondsLeft() < kForever ? budget_.SecondsLeft() : kSubstituteSeconds;
    first_ = planner::Stitch(instance, budget_.Slice(seconds / 2), {.threads = threads_});
    const int proved = bounds::ProveBounds(instance, budget_.Slice(seconds / 2)).Best().value;
    first_.lower_bound = std::max(first_.lower_bound, proved);
  }

  const Budget& budget_;
  int threads_;
  double share_;  // Larger for a factor, where each roll saved lowers the bound that is needed.
  std::optional<Instance> instance_;
  Solution first_;
  double last_ = 0;
  double spent_ = 0;
};

}  // namespace dice::cli
