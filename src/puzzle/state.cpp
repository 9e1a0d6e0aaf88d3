#include "dice/puzzle/state.h"

namespace dice {

State InitialState(const Instance& instance) {
  State state;
  for (const Job job : instance.jobs) state.floor[job.start] = BoundFor(job.destination);
  return state;
}

int Undelivered(const State& state) {
  int count = 0;
  for (const Package package : state.load) count += int{package != Package::kNone};
  for (int index = 0; index < kMaxCells; ++index) {
    const Cell cell = static_cast<Cell>(index);
    count += int{state.floor[cell] != Package::kNone && state.floor[cell] != BoundFor(cell)};
  }
  return count;
}

}  // namespace dice
