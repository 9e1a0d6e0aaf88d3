// Draws instances by the contest's recipe, from a random stream of our own. A seed and its
// options give the same instance on every platform and in every version.
#pragma once

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "dice/puzzle/instance.h"

namespace dice {

struct GeneratorOptions {
  int size = kMaxSize;
  std::optional<int> packages = {};  // By default 20% to 65% of the cells.
  std::optional<double> sigma = {};  // How far destinations lie; by default log-uniform in [1, 16).
};

struct Generated {
  Instance instance;
  double sigma = 0;
  // -log2 of the probability of these destinations, given the starts and the order of drawing.
  double surprisal_bits = 0;
};

absl::StatusOr<Generated> Generate(std::uint64_t seed, const GeneratorOptions& options = {});

}  // namespace dice
