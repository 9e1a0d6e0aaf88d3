// The order in which a tour takes its clusters.
//
// A cluster can be begun and ended in several ways, one for each job that may come last. The cost
// of an order is that of its best choice of ways, found by a dynamic programme along it. The
// programme gives up on an order once its cost so far, plus a lower bound on the remaining
// clusters, is no better than the best order's.
#pragma once

#include <vector>

#include "dice/puzzle/budget.h"
#include "heuristics/job_costs.h"

namespace dice::heuristics {

struct Ordering {
  std::vector<JobCluster> clusters;  // In order, and each with its jobs in the order chosen.
  double cost = 0;
};

// Starts from nearest-neighbour order. With `improve`, makes swap, Or-opt and 2-opt moves until
// none helps or the budget ends.
Ordering OrderClusters(const JobCosts& costs, const std::vector<JobCluster>& clusters, bool improve,
                       const Budget& budget);

}  // namespace dice::heuristics
