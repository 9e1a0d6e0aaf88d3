// The links of every layer of a breadth-first search, from which a plan is read back.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "exact/layer.h"

namespace dice::exact {

inline Layer RootLayer(const Space& space) {
  Layer root{Buffer<Place>(space.stride()), {}, {{space.die(), 0, 1}}, 1};
  space.Copy(space.start(), root.places.data());
  return root;
}

inline std::optional<std::uint32_t> FindGoal(const Space& space, const Layer& layer) {
  for (const Bucket bucket : layer.buckets) {
    if (!space.MayEndOn(bucket.die)) continue;
    for (std::uint32_t row = bucket.first; row < bucket.first + bucket.count; ++row) {
      if (space.Equal(&layer.places[row * space.stride()], space.goal())) return row;
    }
  }
  return std::nullopt;
}

class Trail {
 public:
  int depth() const { return std::ssize(links_); }
  std::size_t bytes() const { return bytes_; }

  // Takes the links of the next layer.
  void Push(Layer& layer) {
    std::copy_n(layer.links.data(), layer.count, links_.emplace_back(layer.count).data());
    layer.links = {};
    bytes_ += links_.back().bytes();
  }
  void Rewind(int depth) {
    for (; std::ssize(links_) > depth; links_.pop_back()) bytes_ -= links_.back().bytes();
  }
  // The rolls to `row` of the last layer.
  Plan PlanTo(std::uint32_t row) const {
    Plan plan(links_.size());
    for (std::size_t depth = links_.size(); depth-- > 0;) {
      const Link link = links_[depth][row];
      plan[depth] = static_cast<Roll>(link.roll);
      row = link.parent;
    }
    return plan;
  }

 private:
  std::vector<Buffer<Link>> links_;
  std::size_t bytes_ = 0;
};

}  // namespace dice::exact
