// What exact search solves: any packages, from any places to any others, from any die position.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "dice/bounds/place.h"
#include "dice/puzzle/instance.h"
#include "dice/puzzle/plan.h"
#include "dice/puzzle/state.h"

namespace dice::exact {

using bounds::Errand;
using bounds::Place;

// Every function that takes a subproblem expects one that `Validate` accepts. The builders below
// make such ones from states that play can reach.
struct Subproblem {
  Board board;
  Cell die = Cell::kOrigin;
  std::vector<Errand> errands;
  std::optional<Cell> end = {};  // Where the die must finish, if that matters.

  friend bool operator==(const Subproblem&, const Subproblem&) = default;
};

// Checks that all cells are on the board, that no two packages share a start or a goal, that
// there are fewer packages than cells, and that a plan exists, which can fail on a 2x2 board.
absl::Status Validate(const Subproblem& subproblem);

// Whether `plan` is legal, leaves every package on its goal and finishes on the end cell, if any.
bool Solves(const Subproblem& subproblem, const Plan& plan);

// Deliver every package.
Subproblem Whole(const Instance& instance);
Subproblem Whole(Board board, const State& state);

// What becomes of the packages outside a cluster.
enum class Others {
  kIgnore,   // They are absent, so the optimum is a lower bound for the whole.
  kRestore,  // They must end on the cell or face where they began, so plans can be stitched.
};

// Deliver the packages of `cluster`. With kRestore, a package outside it that lies on one of its
// destinations could not be put back, so it joins the cluster, as does any that blocks it in turn.
Subproblem Cluster(Board board, const State& state, std::span<const Package> cluster,
                   Others others);

// Turn `from` into `to`, die and load included. Both must hold the same packages.
Subproblem Window(Board board, const State& from, const State& to);

}  // namespace dice::exact
