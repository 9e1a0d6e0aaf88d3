// The rolls that led to each state of the beam, in memory proportional to its width alone.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "dice/puzzle/plan.h"

namespace dice::planner {

// The latest rolls, and where the archive has those before them.
struct [[gnu::packed]] Trail {
  static constexpr int kRollsHeld = 32;

  Trail Then(Roll roll) const { return {rolls << 2 | Index(roll), earlier}; }

  std::uint64_t rolls;
  std::uint32_t earlier;
};

class TrailArchive {
 public:
  // Stores `count` full trails, so that `earlier = i` refers to `trail_at(i)`. Of the trails stored
  // last time few have descendants left, and only those are kept.
  template <typename TrailAt>
  void Store(int count, TrailAt trail_at) {
    std::vector<Trail> stored(count);
    std::vector<std::int32_t> kept_at(latest_.size(), -1);
    for (int i = 0; i < count; ++i) {
      const Trail trail = trail_at(i);
      stored[i] = trail;
      if (!latest_.empty()) {
        std::int32_t& place = kept_at[trail.earlier];
        if (place < 0) {
          place = static_cast<std::int32_t>(older_.size());
          older_.push_back(latest_[trail.earlier]);
        }
        stored[i].earlier = place;
      }
    }
    latest_ = std::move(stored);
  }

  // The rolls of a trail at `depth`, given a Store before each roll after every kRollsHeld.
  Plan Unwind(Trail trail, int depth) const {
    Plan plan(depth);
    const std::vector<Trail>* source = &latest_;
    for (int i = depth - 1; i >= 0; --i) {
      plan[i] = kRolls[trail.rolls & 3];
      trail.rolls >>= 2;
      if (i > 0 && i % Trail::kRollsHeld == 0) {
        trail = (*source)[trail.earlier];
        source = &older_;
      }
    }
    return plan;
  }

 private:
  std::vector<Trail> latest_;
  std::vector<Trail> older_;
};

}  // namespace dice::planner
