#include "planner/passes.h"

#include "dice/planner/constructive.h"
#include "planner/pacer.h"

namespace dice::planner {

Passes::Passes(const Instance& instance, const StitchOptions& options, Solution& best)
    : options_(options),
      best_(best),
      layout_(instance),
      network_(options.weights != nullptr ? *options.weights : ShippedWeights()) {}

State Passes::After(const Plan& plan) const {
  State state = InitialState(layout_.instance());
  state.Apply(plan);
  return state;
}

bool Passes::Extend(Plan& plan, int max_width, const WidthRule& width, const Budget& budget) {
  const auto best_rolls = static_cast<int>(best_.plan->size());
  const auto kept = static_cast<int>(plan.size());
  Beam beam(
      layout_, network_, After(plan),
      {.max_width = max_width, .threads = options_.threads, .rolls_to_beat = best_rolls - kept});
  for (int next = width(beam); beam.Step(next, budget); next = width(beam)) {
    if (!options_.on_progress || since_report_.Seconds() < 0.1) continue;
    options_.on_progress({std::min(next, max_width), kept + beam.depth(), best_rolls});
    since_report_ = {};
  }
  std::ranges::copy(beam.LeaderPlan(), std::back_inserter(plan));
  best_.counters += beam.counters();
  return !beam.solved() && budget.Poll();
}

// However a beam ends, its leader becomes a complete plan: by a beam so narrow that it takes about
// a millisecond if time ran out, and by construction if it is stuck.
void Passes::Run(Plan plan, int max_width, const WidthRule& width, const Budget& budget) {
  if (Extend(plan, max_width, width, budget)) {
    Extend(
        plan, Pacer::kMinWidth, [](const Beam&) { return Pacer::kMinWidth; }, Budget());
  }
  std::ranges::copy(Construct(layout_.board(), After(plan)), std::back_inserter(plan));
  best_.Offer(std::move(plan));
}

void Passes::AtWidth(int width, const Budget& budget) {
  Run(
      {}, width, [width](const Beam&) { return width; }, budget);
}

void Passes::InTime(int kept, int max_width, const Budget& budget) {
  const Evaluator evaluator(layout_, network_);
  std::vector<int> work;
  Node node = evaluator.Root(InitialState(layout_.instance()));
  for (const Roll roll : *best_.plan) {
    evaluator.MakeChild(Node(node), roll, node);
    work.push_back(node.Work());
  }
  const double even_width =
      budget.SecondsLeft() / seconds_per_state_ / static_cast<double>(std::ssize(work) - kept);
  Pacer pacer(std::move(work), seconds_per_state_, budget);
  Run(
      Plan(best_.plan->begin(), best_.plan->begin() + kept),
      static_cast<int>(std::min(3 * std::max(even_width, 1.0 * Pacer::kMinWidth), 1.0 * max_width)),
      [&](const Beam& beam) { return pacer.Width(beam.least_work(), beam.counters().expanded); },
      budget);
  seconds_per_state_ = pacer.SecondsPerState();
}

double Passes::SecondsFor(int width) const {
  return seconds_per_state_ * width * static_cast<double>(best_.plan->size());
}

}  // namespace dice::planner
