// The steps of a comparison whose cost grows with its runs. compare_targets.py times the program.

#include <benchmark/benchmark.h>

#include <filesystem>
#include <numeric>

#include "dice/planner/constructive.h"
#include "dice/puzzle/text.h"
#include "dice/render/report.h"
#include "dice/study/folder.h"

namespace dice::study {
namespace {

constexpr int kSolvers = 4;

// Small boards, on which the constructive solver's plans are about as long as a contest's.
Results SampleResults(std::int64_t runs) {
  std::vector<std::uint64_t> seeds(runs / kSolvers);
  std::iota(seeds.begin(), seeds.end(), 0);
  Results results({{}, *GenerateCases(seeds, {.size = 10})});
  for (int i = 0; i < kSolvers; ++i) results.solvers.push_back({std::to_string(i), "", "", 2});
  for (Row& row : results.rows) {
    const Instance& instance = row.item.instance;
    const Plan plan = planner::Construct(instance.board, InitialState(instance));
    row.runs.resize(kSolvers);
    for (int i = 0; i < kSolvers; ++i) row.Record(i, Judge(instance, {.output = FormatPlan(plan)}));
  }
  return results;
}

void RunProcess(benchmark::State& state) {
  const Runner runner = Runner::Start().value();
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(runner.Run({{"/bin/true"}}, Budget()));
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(RunProcess)->UseRealTime()->Unit(benchmark::kMillisecond);

void LoadRecords(benchmark::State& state) {
  const Results saved = SampleResults(state.range(0));
  std::string path = std::filesystem::temp_directory_path() / "dice-benchmark-XXXXXX";
  const Folder folder = Folder::Open(mkdtemp(path.data())).value();
  Study study{saved.solvers, {}};
  for (const Row& row : saved.rows) {
    study.cases.push_back(row.item);
    for (int i = 0; i < kSolvers; ++i) {
      if (!folder.Save(saved.solvers[i], row.item, *row.runs[i]).ok()) std::abort();
    }
  }
  for ([[maybe_unused]] auto _ : state) {
    Results results(study);
    if (!folder.Load(results).ok()) std::abort();
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
  std::filesystem::remove_all(path);
}
BENCHMARK(LoadRecords)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);

void SummariseRuns(benchmark::State& state) {
  const Results results = SampleResults(state.range(0));
  for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(Summarise(results));
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(SummariseRuns)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);

void RenderReportPage(benchmark::State& state) {
  const Results results = SampleResults(state.range(0));
  const Summary summary = Summarise(results).value();
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(render::ReportPage(results, summary));
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}
BENCHMARK(RenderReportPage)->Arg(1'000)->Arg(10'000)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace dice::study
