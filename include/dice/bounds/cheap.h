// Lower bounds on the rolls that deliver every package, in microseconds, from any state. All are
// admissible; docs/bounds.md has the proofs.
#pragma once

#include <array>
#include <string_view>

#include "dice/bounds/backlog.h"
#include "dice/puzzle/instance.h"
#include "dice/puzzle/state.h"

namespace dice::bounds {

// The dearest single package. The first call for a board size builds its Transfers.
int TransferBound(const Backlog& backlog);
// The distance that the packages must cover, against what the die can carry.
int CarrySumBound(const Backlog& backlog);
// The crossings of each grid line.
int CutBound(const Backlog& backlog);
// A landing on each wrong cell, and one more for each cycle of packages.
int CycleBound(const Backlog& backlog);
// The same landings, which alternate between the checkerboard's colours.
int ParityBound(const Backlog& backlog);
// The shortest tree that joins the wrong cells.
int SpanningTreeBound(const Backlog& backlog);

struct CheapRule {
  std::string_view name;
  int (*bound)(const Backlog&);
};

inline constexpr std::array<CheapRule, 6> kCheapRules = {{
    {"transfer", TransferBound},
    {"carry-sum", CarrySumBound},
    {"cuts", CutBound},
    {"cycles", CycleBound},
    {"parity", ParityBound},
    {"spanning-tree", SpanningTreeBound},
}};

// The best of kCheapRules. It is 0 only when everything is delivered.
int CheapBound(Board board, const State& state);
int CheapBound(const Instance& instance);

}  // namespace dice::bounds
