// The search algorithms and heuristics, and which of them go together.
#pragma once

#include <cstdint>

namespace dice::exact {

enum class Algorithm : std::uint8_t { kAuto };
enum class Heuristic : std::uint8_t { kAuto };

// An algorithm with a heuristic that is sound for it. The default picks both.
class Method {
 public:
  Algorithm algorithm() const { return algorithm_; }
  Heuristic heuristic() const { return heuristic_; }

 private:
  Algorithm algorithm_ = Algorithm::kAuto;
  Heuristic heuristic_ = Heuristic::kAuto;
};

}  // namespace dice::exact
