// Works in rounds: sweep, check the mean tolls, then double the histories if the time and the
// memory that are left allow a round of that size.
#include "dice/bounds/relaxation.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "bounds/program.h"
#include "dice/bounds/checker.h"

namespace dice::bounds {
namespace {

constexpr int kRoundSweeps = 168;
constexpr int kTimingSweeps = 8;   // The first of a round, too few to time it by.
constexpr int kSampleSweeps = 18;  // The last of a round, whose tolls are averaged.
constexpr int kSweepsPerSample = 3;
// The pace falls through each round. The first round has the furthest to go.
constexpr double kColdPace = 3;
constexpr double kWarmPace = 1.5;
constexpr double kPaceFall = 0.13;
// A round that gains less than this many rolls over the last but one ends the search.
constexpr double kLeastGain = 0.1;
constexpr double kGrowth = 2;
constexpr double kLeastGrowth = 1.25;
constexpr double kSlowdown = 1.15;  // Beyond growth: longer histories have more cells.

int BatchCount(const Instance& instance) {
  return static_cast<int>(lp::FormBatches(instance).size());
}

class RelaxationSearch {
 public:
  RelaxationSearch(const Instance& instance, const Budget& budget, const RelaxationOptions& options)
      : instance_(instance), budget_(budget), options_(options), program_(instance) {}

  Relaxation Run(int most_histories) {
    while (Round()) {
      if (result_.certificate->bound >= options_.enough) return std::move(result_);
      if (std::ssize(best_) > 2 && best_.back() - best_.end()[-3] < kLeastGain) {
        result_.stop = held_back_;
        return std::move(result_);
      }
      if (!Grow(most_histories)) break;
    }
    result_.stop = budget_.Poll().value_or(Stop::kTime);
    return std::move(result_);
  }

 private:
  // The sweeps that fit before the samples and the check must begin.
  double SpareSweeps(double growth = 1) const {
    constexpr double kMargin = 2;
    return budget_.SecondsLeft() / (growth * sweep_seconds_) - kSampleSweeps -
           kMargin * check_sweeps_;
  }

  // The sweeps before the samples. A round also takes what time would be too little for another.
  double SweepsToGo(int done) const {
    if (done < kTimingSweeps) return kRoundSweeps;
    const double usual = kRoundSweeps - kSampleSweeps - done;
    const double another = kSlowdown * kLeastGrowth * (kRoundSweeps + 3 * check_sweeps_);
    const double spare = SpareSweeps();
    return spare < usual + another ? spare : usual;
  }

  // False if it was cut short.
  bool Round() {
    const Stopwatch stopwatch;
    int done = 0;
    const auto sweep = [&](double to_go) {
      const double pace =
          (best_.empty() ? kColdPace : kWarmPace) * std::pow(kPaceFall, done / (done + to_go));
      const bool whole = program_.Sweep(static_cast<float>(pace), budget_);
      sweep_seconds_ = stopwatch.Seconds() / ++done;
      return whole;
    };
    for (double to_go = SweepsToGo(done); to_go > 0; to_go = SweepsToGo(done)) {
      if (!sweep(to_go + kSampleSweeps)) return false;
    }
    lp::MeanTolls mean;
    for (int to_go = kSampleSweeps; to_go > 0; --to_go) {
      if (!sweep(to_go)) return false;
      if (to_go % kSweepsPerSample == 1) program_.Sample(mean);
    }
    return Check(mean);
  }

  bool Check(const lp::MeanTolls& mean) {
    const Stopwatch stopwatch;
    Certificate certificate = mean.Round(program_.graph(), program_.batches());
    certificate.fingerprint = Fingerprint(instance_);
    const absl::StatusOr<Proof> proof = Verify(instance_, certificate, budget_);
    if (!proof.ok()) return false;
    check_sweeps_ = stopwatch.Seconds() / sweep_seconds_;
    const double rolls = static_cast<double>(proof->tolls) / proof->tolls_per_roll;
    best_.push_back(best_.empty() ? rolls : std::max(rolls, best_.back()));
    if (result_.certificate && proof->Rolls() <= result_.certificate->bound) return true;
    certificate.bound = proof->Rolls();
    result_.certificate = std::move(certificate);
    if (options_.on_bound) options_.on_bound(proof->Rolls());
    return true;
  }

  // False if there is no time for another round.
  bool Grow(int most_histories) {
    if (SpareSweeps() < kSampleSweeps) return false;
    const double room = 1.0 * most_histories / program_.histories();
    double growth = std::min(kGrowth, room);
    while (growth >= kLeastGrowth && SpareSweeps(kSlowdown * growth) < kRoundSweeps - kSampleSweeps)
      growth *= 0.95;
    if (growth >= kLeastGrowth) {
      return program_.Refine(static_cast<int>((growth - 1) * program_.histories()), budget_);
    }
    if (most_histories < kMaxHistories || room >= kLeastGrowth) {
      held_back_ = room < kLeastGrowth ? Stop::kMemory : Stop::kTime;
    }
    return true;
  }

  const Instance& instance_;
  const Budget& budget_;
  const RelaxationOptions& options_;
  lp::Program program_;
  Relaxation result_;
  std::vector<double> best_;          // The best bound after each round, unrounded.
  Stop held_back_ = Stop::kFinished;  // Or the limit that kept the histories from growing.
  double sweep_seconds_ = 0;
  double check_sweeps_ = 16;  // The time of a check, in sweeps.
};

}  // namespace

Relaxation Relax(const Instance& instance, const Budget& budget, const RelaxationOptions& options) {
  // What one history takes at the peak, measured with some to spare.
  constexpr std::size_t kSharedBytes = 14'000;
  constexpr std::size_t kBytesPerBatch = 7'000;
  const int batches = BatchCount(instance);
  if (batches == 0) return {TrivialCertificate(instance), Stop::kFinished};
  const int most_histories = static_cast<int>(std::min<std::size_t>(
      kMaxHistories, budget.memory_bytes() / (kSharedBytes + batches * kBytesPerBatch)));
  if (most_histories < instance.board.size * instance.board.size) return {{}, Stop::kMemory};
  if (const std::optional<Stop> stop = budget.Poll()) return {{}, *stop};
  if (budget.SecondsLeft() < LeastRelaxationSeconds(instance)) return {{}, Stop::kTime};
  return RelaxationSearch(instance, budget, options).Run(most_histories);
}

double LeastRelaxationSeconds(const Instance& instance) {
  constexpr double kSecondsPerCellAndBatch = 14e-6;
  return kSecondsPerCellAndBatch * instance.board.size * instance.board.size *
         (BatchCount(instance) + 1);
}

Certificate TrivialCertificate(const Instance& instance) {
  Certificate certificate{Fingerprint(instance), 0, {}};
  for (const Cell cell : instance.board.Cells()) certificate.histories.push_back({cell, {}});
  return certificate;
}

}  // namespace dice::bounds
