// The search algorithms and heuristics, and which of them go together.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"

namespace dice::exact {

enum class Algorithm : std::uint8_t { kLayered, kAStar, kIdaStar, kBidirectional };
enum class Heuristic : std::uint8_t { kAuto, kBlind, kDirect, kPairs, kTriples, kPatterns, kTour };

struct AlgorithmInfo {
  std::string_view name;
  bool needs_consistency = false;
};

// In the order of the enumerators, as is the next table.
inline constexpr std::array<AlgorithmInfo, 4> kAlgorithms = {{
    {"layered"},
    {"astar"},
    {"idastar"},
    {"bidirectional", true},
}};

// A heuristic is the maximum of its parts. All are admissible, and all but the tour consistent.
struct HeuristicInfo {
  std::string_view name;
  bool direct = true;
  int subset_size = 0;    // A pattern database for every set of this many packages.
  bool patterns = false;  // Pattern databases that grow with the search.
  bool tour = false;
};

inline constexpr std::array<HeuristicInfo, 7> kHeuristics = {{
    {.name = "auto", .patterns = true, .tour = true},
    {.name = "blind", .direct = false},
    {.name = "direct"},
    {.name = "pairs", .subset_size = 2},
    {.name = "triples", .subset_size = 3},
    {.name = "patterns", .patterns = true},
    {.name = "tour", .tour = true},
}};

// An algorithm with a heuristic that is sound for it; no other pair can be made.
class Method {
 public:
  Method() = default;
  // kAuto stands for the strongest heuristic that the algorithm accepts.
  static absl::StatusOr<Method> Of(Algorithm algorithm, Heuristic heuristic);
  static absl::StatusOr<Method> Named(std::string_view algorithm, std::string_view heuristic);

  Algorithm algorithm() const { return algorithm_; }
  Heuristic heuristic() const { return heuristic_; }

 private:
  Algorithm algorithm_ = Algorithm::kLayered;
  Heuristic heuristic_ = Heuristic::kAuto;
};

}  // namespace dice::exact
