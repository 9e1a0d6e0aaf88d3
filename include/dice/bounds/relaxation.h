// The strongest bound: a linear relaxation that couples the die's route with every package's, and
// that remembers more of the die's latest rolls the longer it runs. Floating point only searches
// for tolls; what it returns has passed Verify.
#pragma once

#include <functional>
#include <optional>

#include "dice/bounds/certificate.h"
#include "dice/puzzle/budget.h"
#include "dice/puzzle/instance.h"

namespace dice::bounds {

struct RelaxationOptions {
  // A bound that is good enough, such as the length of a known plan.
  int enough = kMaxRolls;
  // Called with each higher bound, once it is checked.
  std::function<void(int)> on_bound = {};
};

struct Relaxation {
  std::optional<Certificate> certificate;  // The best that was checked in time.
  Stop stop = Stop::kFinished;
};

// Finishes when the bound is enough or has all but stopped rising.
Relaxation Relax(const Instance& instance, const Budget& budget,
                 const RelaxationOptions& options = {});

// About the least time in which Relax checks a first bound. With less, it does not start.
double LeastRelaxationSeconds(const Instance& instance);

// A certificate without tolls, which proves a bound of 0.
Certificate TrivialCertificate(const Instance& instance);

}  // namespace dice::bounds
