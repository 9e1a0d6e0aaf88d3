// The price of one face for one roll.
//
// Every package that the die could reach soon bids for a face: it offers the rolls that it would
// save by riding along now, for the rolls that its transfer keeps a face busy. Demand falls as the
// price rises, so bisection finds the price at which it meets the supply.
#pragma once

#include <span>
#include <vector>

#include "dice/graph/transfers.h"
#include "heuristics/appraisal.h"

namespace dice::heuristics {

struct Bid {
  double rolls_saved;
  int face_rolls;
};

// The lowest price, to within a thousandth of the highest bid, at which the bids that save more
// than they pay ask for at most `supply` face-rolls.
double ClearingPrice(std::span<const Bid> bids, double supply);

// The mean of the clearing prices at several horizons, in rolls.
double ShadowPrice(const Transfers& transfers, const Appraisal& appraisal, const State& state);

}  // namespace dice::heuristics
