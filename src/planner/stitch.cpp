#include "dice/planner/stitch.h"

#include <algorithm>
#include <cmath>

#include "dice/bounds/cheap.h"
#include "dice/planner/constructive.h"
#include "planner/passes.h"
#include "planner/splice.h"

namespace dice::planner {
namespace {

constexpr int kPilotWidth = 12;
// Exact search has a chance of a proof up to this many misplaced packages.
constexpr int kMostProvable = 14;
// Each timed pass is this much longer than the one before, whose plan paces it.
constexpr double kPassGrowth = 50;
// The share of the time that exact search gets on a plan that it cannot prove.
constexpr double kSpliceShare = 0.005;

class Stitcher {
 public:
  Stitcher(const Instance& instance, const StitchOptions& options, Solution& best)
      : instance_(instance),
        options_(options),
        best_(best),
        passes_(instance, options, best),
        provable_(options.exact && Undelivered(InitialState(instance)) <= kMostProvable) {}

  // No decision here reads the clock.
  void ByWidth(const Budget& budget) {
    const int asked = options_.width.value_or(kDefaultWidth);
    const int width = std::min(asked, WidthThatFits(budget));
    passes_.AtWidth(width, budget);
    if (width < asked) best_.stop = Stop::kMemory;
    if (!options_.exact) return;
    const std::int64_t effort = best_.counters.expanded;
    if (provable_) Prove(instance_, budget, {.max_expansions = effort}, best_);
    Splice(budget, {.max_expansions = effort / 10'000});
  }

  void ByTime(const Budget& whole) {
    // A short run has no use for much memory, and touching it would take its time.
    const double mebibytes = 100 * std::clamp(whole.SecondsLeft(), 2.0, 1e6);
    const Budget budget = whole.WithMemory(
        std::min(whole.memory_bytes(), static_cast<std::size_t>(mebibytes) * kMebibyte));
    const int max_width =
        std::min(options_.width.value_or(WidthThatFits(budget)), WidthThatFits(budget));
    const auto share = [&](double part) { return budget.Slice(part * budget.SecondsLeft()); };
    passes_.AtWidth(std::min(kPilotWidth, max_width), budget);
    if (provable_) {
      const Effort effort = {.threads = options_.threads};
      passes_.AtWidth(std::min(20 * kPilotWidth, max_width), share(0.25));
      Prove(instance_, budget.Slice(std::min(0.02, budget.SecondsLeft() / 10)), effort, best_);
      // The longer the proof may take, the smaller the share that a better plan is worth.
      const Budget beam = budget.Slice(std::sqrt(std::max(budget.SecondsLeft(), 0.0)) / 6);
      if (Worthwhile(beam)) passes_.InTime(0, max_width, beam);
      if (!best_.Optimal()) Prove(instance_, budget, effort, best_);
    }
    if (!best_.Optimal()) Improve(max_width, share(options_.exact ? 1 - kSpliceShare : 1));
    if (options_.exact) Splice(budget, {});
    best_.stop = Stop::kTime;
  }

 private:
  static int WidthThatFits(const Budget& budget) {
    constexpr std::size_t kFixedBytes = 32 * kMebibyte;  // Tables, and huge pages partly used.
    const std::size_t bytes =
        std::max(budget.memory_bytes(), kFixedBytes + kMebibyte) - kFixedBytes;
    return static_cast<int>(std::min<std::size_t>(bytes / Beam::kBytesPerWidth, 1 << 27));
  }

  void Splice(const Budget& budget, const Effort& effort) {
    if (options_.windows)
      SpliceWindows(instance_, budget.Slice(budget.SecondsLeft() / 2), effort, best_);
    SpliceEnding(instance_, budget, effort, best_);
  }

  // One beam that takes all the time gives the shortest plans, so those before it are brief.
  void Widen(int max_width, const Budget& budget) {
    const double brief = budget.SecondsLeft() / kPassGrowth;
    if (brief > passes_.SecondsFor(4 * kPilotWidth)) Widen(max_width, budget.Slice(brief));
    if (Worthwhile(budget)) passes_.InTime(0, max_width, budget);
  }

  // When memory caps the width, time is left over. It goes to beams that branch off the best plan.
  void Improve(int max_width, const Budget& budget) {
    Widen(max_width, budget);
    for (Random random(options_.seed); Worthwhile(budget);) {
      passes_.InTime(random.Below(best_.plan->size() * 3 / 4 + 1), max_width, budget);
    }
  }

  bool Worthwhile(const Budget& budget) const {
    return !best_.Optimal() && !budget.Poll() &&
           budget.SecondsLeft() > passes_.SecondsFor(kPilotWidth);
  }

  const Instance& instance_;
  const StitchOptions& options_;
  Solution& best_;
  Passes passes_;
  bool provable_;
};

}  // namespace

Solution Stitch(const Instance& instance, const Budget& budget, const StitchOptions& options) {
  Solution best;
  best.Offer(Construct(instance.board, InitialState(instance)));
  best.lower_bound = bounds::CheapBound(instance);
  if (best.Optimal()) return best;
  Stitcher stitcher(instance, options, best);
  if (budget.SecondsLeft() == kForever) {
    stitcher.ByWidth(budget);
  } else {
    stitcher.ByTime(budget);
  }
  best.stop = best.Optimal() ? Stop::kFinished : budget.Poll().value_or(best.stop);
  return best;
}

}  // namespace dice::planner
