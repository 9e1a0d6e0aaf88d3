#include "dice/heuristics/registry.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "dice/heuristics/greedy.h"
#include "dice/heuristics/priced.h"
#include "dice/heuristics/tour.h"
#include "dice/puzzle/replay.h"

namespace dice::heuristics {
namespace {

// A stage's name, and its switch.
template <typename Stages>
struct Switch {
  std::string_view name;
  bool Stages::*member;
};

constexpr auto kStitchSwitches = std::to_array<Switch<planner::StitchOptions>>({
    {"exact", &planner::StitchOptions::exact},
    {"windows", &planner::StitchOptions::windows},
});

constexpr auto kGreedySwitches = std::to_array<Switch<GreedyStages>>({
    {"proof", &GreedyStages::proof},
});

constexpr auto kTourSwitches = std::to_array<Switch<TourStages>>({
    {"costs", &TourStages::costs},
    {"clusters", &TourStages::clusters},
    {"pieces", &TourStages::pieces},
    {"order", &TourStages::order},
    {"climb", &TourStages::climb},
    {"every-roll", &TourStages::every_roll},
    {"windows", &TourStages::windows},
    {"restarts", &TourStages::restarts},
    {"perturb", &TourStages::perturb},
    {"risky", &TourStages::risky},
});

constexpr auto kPricedSwitches = std::to_array<Switch<PricedStages>>({
    {"catalogue", &PricedStages::catalogue},
    {"shelter", &PricedStages::shelter},
    {"shape", &PricedStages::shape},
    {"cargo", &PricedStages::cargo},
    {"prices", &PricedStages::prices},
    {"clearance", &PricedStages::clearance},
    {"displace", &PricedStages::displace},
    {"pacing", &PricedStages::pacing},
});

template <typename Stages, std::size_t kCount>
std::vector<std::string_view> Names(const std::array<Switch<Stages>, kCount>& switches) {
  std::vector<std::string_view> names(kCount);
  std::ranges::transform(switches, names.begin(), &Switch<Stages>::name);
  return names;
}

template <typename Stages, std::size_t kCount>
Stages Chosen(const std::array<Switch<Stages>, kCount>& switches, const SolverOptions& options,
              Stages stages = {}) {
  for (const auto& [name, member] : switches) {
    if (std::ranges::count(options.with, name) > 0) stages.*member = true;
    if (std::ranges::count(options.without, name) > 0) stages.*member = false;
  }
  return stages;
}

Solution RunGreedy(const Instance& instance, const Budget& budget, const SolverOptions& options) {
  return Greedy(instance, budget, Chosen(kGreedySwitches, options));
}

Solution RunTour(const Instance& instance, const Budget& budget, const SolverOptions& options) {
  return Tour(instance, budget, options.seed, Chosen(kTourSwitches, options));
}

Solution RunPriced(const Instance& instance, const Budget& budget, const SolverOptions& options) {
  return Priced(instance, budget, options.seed, Chosen(kPricedSwitches, options));
}

Solution RunStitch(const Instance& instance, const Budget& budget, const SolverOptions& options) {
  return planner::Stitch(instance, budget, Chosen(kStitchSwitches, options, options.stitch));
}

absl::Status UnknownName(const char* kind, std::string_view name,
                         const std::vector<std::string_view>& known) {
  return absl::InvalidArgumentError(
      absl::StrCat("there is no ", kind, " '", std::string(name), "'; the choices are: ",
                   known.empty() ? "none" : absl::StrJoin(known, ", ", absl::StreamFormatter())));
}

}  // namespace

std::span<const Solver> Solvers() {
  static const std::vector<Solver> solvers = {
      {"stitch", Names(kStitchSwitches), RunStitch},
      {"greedy", Names(kGreedySwitches), RunGreedy},
      {"tour", Names(kTourSwitches), RunTour},
      {"priced", Names(kPricedSwitches), RunPriced},
  };
  return solvers;
}

absl::StatusOr<Solution> Solve(std::string_view name, const Instance& instance,
                               const Budget& budget, const SolverOptions& options) {
  const auto solver = std::ranges::find(Solvers(), name, &Solver::name);
  if (solver == Solvers().end()) {
    std::vector<std::string_view> names;
    for (const Solver& known : Solvers()) names.push_back(known.name);
    return UnknownName("solver", name, names);
  }
  for (const auto* stages : {&options.with, &options.without}) {
    for (const std::string& stage : *stages) {
      if (std::ranges::count(solver->stages, stage) == 0)
        return UnknownName("stage", stage, solver->stages);
    }
  }
  for (const std::string& stage : options.with) {
    if (std::ranges::count(options.without, stage) > 0)
      return absl::InvalidArgumentError(absl::StrCat("stage '", stage, "' is both on and off"));
  }
  Solution solution = solver->solve(instance, budget, options);
  if (!solution.plan || !Solves(instance, *solution.plan)) {
    return absl::InternalError(absl::StrCat(std::string(name), "'s plan failed its replay"));
  }
  return solution;
}

}  // namespace dice::heuristics
