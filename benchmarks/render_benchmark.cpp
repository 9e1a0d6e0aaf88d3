#include <benchmark/benchmark.h>

#include "dice/planner/constructive.h"
#include "dice/puzzle/generator.h"
#include "dice/render/escape.h"
#include "dice/render/picture.h"
#include "dice/render/replay_page.h"

namespace dice::render {
namespace {

// A report makes one for each of its runs.
std::string Link(const Scene& scene) { return EscapeMarkup(ReplayFragment(scene)); }

// Scenes a second, each a contest instance with a plan of some thousand rolls.
void Render(benchmark::State& state, std::string (*draw)(const Scene&)) {
  const Instance instance = Generate(1).value().instance;
  const Plan plan = planner::Construct(instance.board, InitialState(instance));
  const Scene scene{"instance", instance, {{"plan", plan}}};
  for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(draw(scene));
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(Render, link, Link);
BENCHMARK_CAPTURE(Render, page, ReplayPage);
BENCHMARK_CAPTURE(Render, picture, Picture);

}  // namespace
}  // namespace dice::render
