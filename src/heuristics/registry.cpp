#include "dice/heuristics/registry.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "dice/puzzle/replay.h"

namespace dice::heuristics {
namespace {

Solution RunStitch(const Instance& instance, const Budget& budget, const SolverOptions& options) {
  planner::StitchOptions stitch = options.stitch;
  if (std::ranges::count(options.without, "exact") > 0) stitch.exact = false;
  return planner::Stitch(instance, budget, stitch);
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
      {"stitch", {"exact"}, RunStitch},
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
  Solution solution = solver->solve(instance, budget, options);
  if (!solution.plan || !Solves(instance, *solution.plan)) {
    return absl::InternalError(absl::StrCat(std::string(name), "'s plan failed its replay"));
  }
  return solution;
}

}  // namespace dice::heuristics
