#include "dice/bounds/backlog.h"

namespace dice::bounds {

Backlog::Backlog(Board board, const State& state) : board(board), state(state) {
  for (const Package package : state.load) {
    if (package != Package::kNone) jobs.push_back({state.die, Destination(package)});
  }
  held = static_cast<int>(jobs.size());
  for (int index = 0; index < board.size * kMaxSize; ++index) {
    const auto cell = static_cast<Cell>(index);
    const Package package = state.floor[cell];
    if (package == Package::kNone || package == BoundFor(cell)) continue;
    jobs.push_back({cell, Destination(package)});
    wrong.push_back(cell);
  }
  for (const Job job : jobs) {
    if (state.floor[job.destination] == Package::kNone) wrong.push_back(job.destination);
  }
}

}  // namespace dice::bounds
