// The learned weights of the planner's evaluation, and their text format (docs/formats.md).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace dice::planner {

// Weights are integers, so that a search ranks states alike on every processor.
struct Weights {
  static constexpr int kUnit = 128;  // The value that stands for 1.
  // Small enough that no sum in the evaluation overflows.
  static constexpr int kLargest = 960;

  // Table by table and row by row, as `ParseWeights` and the trainer lay them out.
  std::vector<std::int16_t> values;

  friend bool operator==(const Weights&, const Weights&) = default;
};

// The weights built into the library.
const Weights& ShippedWeights();

absl::StatusOr<Weights> ParseWeights(std::string_view text, std::string_view name = "weights");

absl::StatusOr<Weights> ReadWeights(const std::string& path);

// `origin` is one line that says how the weights were made.
std::string FormatWeights(const Weights& weights, std::string_view origin);

}  // namespace dice::planner
