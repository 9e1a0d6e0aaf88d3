// The die's side of the relaxation: its flow over a HistoryGraph, and the tolls that keep each slot
// within that flow. Multipliers are in rolls.
#pragma once

#include <algorithm>
#include <vector>

#include "bounds/history_graph.h"

namespace dice::bounds::lp {

struct DieFlow {
  struct OnArc {
    float flow = 0;
    float package_penalty = 0;
    float slot_penalty = 0;
    // What the batches report in a sweep: their package tolls, and how many are positive.
    float package_tolls = 0;
    float binding = 0;
  };
  struct OnSlot {
    float toll = 0;
    float use = 0;  // By all packages.
  };
  struct OnNode {
    float potential = 0;
    float surplus = 0;  // Flow in less flow out.
    float penalty = 0;
  };

  // How the flow divides on a finer graph.
  struct Shares {
    std::vector<float> of_ancestor;  // By node.
    std::vector<float> of_tail;      // By arc.
  };

  explicit DieFlow(const HistoryGraph& graph);
  Shares Divide(const HistoryGraph& graph, const HistoryGraph::Ancestry& ancestry) const;
  // The same solution on the finer graph.
  DieFlow Refined(const HistoryGraph& graph, const HistoryGraph::Ancestry& ancestry,
                  const Shares& shares) const;

  // Sets the penalties from the flow and in proportion to `pace`, and empties the slots for the
  // batches to fill again.
  void Rescale(const HistoryGraph& graph, float pace);
  // Moves each arc's flow towards its best value, and then the tolls and potentials.
  void Sweep(const HistoryGraph& graph);

  // The toll that a package sees on a slot: the stored one, and the penalty for overuse.
  static float Pressure(const OnArc& arc, const OnSlot& slot) {
    return std::max(0.0F, slot.toll + arc.slot_penalty * (slot.use - arc.flow));
  }

  std::vector<OnArc> arcs;
  std::vector<OnSlot> slots;
  std::vector<OnNode> nodes;
  std::vector<float> position_penalties;
};

}  // namespace dice::bounds::lp
