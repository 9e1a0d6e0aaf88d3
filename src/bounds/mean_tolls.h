// The mean of the tolls over some sweeps, which is steadier than the last, and its rounding to a
// certificate.
#pragma once

#include <vector>

#include "bounds/batch_flow.h"
#include "bounds/die_flow.h"
#include "bounds/history_graph.h"
#include "dice/bounds/certificate.h"

namespace dice::bounds::lp {

class MeanTolls {
 public:
  // Every sample must come from the same graph.
  void Add(const DieFlow& die, const std::vector<BatchFlow>& batches);

  // Tolls that add up to just what each step can bear. The caller fills in the certificate's
  // fingerprint and bound. Needs a sample.
  Certificate Round(const HistoryGraph& graph, const std::vector<BatchFlow>& batches) const;

 private:
  std::vector<int> RoundPotentials(const HistoryGraph& graph) const;
  StepTolls RoundTolls(const HistoryGraph& graph, const std::vector<BatchFlow>& batches, int arc,
                       int allowance) const;

  // Sums over the samples.
  int samples_ = 0;
  std::vector<float> potentials_;
  std::vector<float> slots_;
  std::vector<HugeVector<Lanes>> packages_;  // By batch and arc.
};

}  // namespace dice::bounds::lp
