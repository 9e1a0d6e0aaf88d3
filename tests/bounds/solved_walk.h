// Instances that come with a plan, which no lower bound may exceed.
#pragma once

#include "support/support.h"

namespace dice::testing {

struct SolvedWalk {
  Instance instance;
  Plan plan;
};

// A random walk, and most of the jobs that it happens to do.
inline SolvedWalk RandomSolvedWalk(Random& random, int max_size, int max_rolls) {
  const Board board{kMinSize + random.Below(max_size - kMinSize + 1)};
  SolvedWalk walk{{board, {}},
                  RandomWalk(random, board, Cell::kOrigin, random.Below(max_rolls + 1))};
  State state;
  for (const Cell cell : board.Cells()) state.floor[cell] = BoundFor(cell);
  for (const Roll roll : walk.plan) state.Apply(roll);
  for (const Cell cell : board.Cells()) {
    if (cell == Cell::kOrigin || state.floor[cell] == Package::kNone) continue;
    if (random.Below(8) > 0) walk.instance.jobs.push_back({Destination(state.floor[cell]), cell});
  }
  return walk;
}

}  // namespace dice::testing
