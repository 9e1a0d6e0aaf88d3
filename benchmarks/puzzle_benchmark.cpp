#include <benchmark/benchmark.h>

#include "dice/graph/state_graph.h"
#include "dice/graph/transfers.h"
#include "dice/planner/constructive.h"
#include "dice/puzzle/generator.h"
#include "dice/puzzle/replay.h"
#include "dice/puzzle/text.h"

namespace dice {
namespace {

const Instance& FullBoard() {
  static const Instance instance = Generate(1, {.packages = kMaxCells - 1, .sigma = 16})->instance;
  return instance;
}

const Plan& LongPlan() {
  static const Plan plan = planner::Construct(FullBoard().board, InitialState(FullBoard()));
  return plan;
}

// Times `work`, which handles `items` items.
template <typename Work>
void Repeat(benchmark::State& state, std::size_t items, Work work) {
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(work());
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(items));
}

void OneRoll(benchmark::State& state) {
  Repeat(state, LongPlan().size(), [] {
    State board = InitialState(FullBoard());
    for (const Roll roll : LongPlan()) board.Apply(roll);
    return board;
  });
}
BENCHMARK(OneRoll);

void ReplayRolls(benchmark::State& state) {
  Repeat(state, LongPlan().size(), [] { return Solves(FullBoard(), LongPlan()); });
}
BENCHMARK(ReplayRolls);

void ReadRolls(benchmark::State& state) {
  const std::string text = FormatPlan(LongPlan());
  Repeat(state, LongPlan().size(), [&] { return ParsePlan(text, FullBoard().board); });
}
BENCHMARK(ReadRolls);

void ReadInstances(benchmark::State& state) {
  const std::string text = FormatInstance(FullBoard());
  Repeat(state, 1, [&] { return ParseInstance(text); });
}
BENCHMARK(ReadInstances);

void GenerateInstances(benchmark::State& state) {
  Repeat(state, 1, [seed = 0]() mutable { return Generate(++seed); });
}
BENCHMARK(GenerateInstances);

void ConstructFullBoard(benchmark::State& state) {
  Repeat(state, 1, [] { return planner::Construct(FullBoard().board, InitialState(FullBoard())); });
}
BENCHMARK(ConstructFullBoard);

void BuildGraph(benchmark::State& state) {
  Repeat(state, kMaxCells * kOrientations, [] { return num_edges(BuildStateGraph({kMaxSize})); });
}
BENCHMARK(BuildGraph);

void BuildTransfers(benchmark::State& state) {
  const Board board{static_cast<int>(state.range(0))};
  const std::size_t cells = board.size * board.size;
  Repeat(state, cells * cells * kFaces.size(), [&] { return Transfers(board); });
}
BENCHMARK(BuildTransfers)->Arg(4)->Arg(16);

}  // namespace
}  // namespace dice
