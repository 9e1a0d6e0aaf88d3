#include "dice/bounds/best.h"

#include <algorithm>

#include "dice/bounds/cheap.h"

namespace dice::bounds {

const NamedBound& BoundReport::Best() const {
  return *std::ranges::max_element(bounds, {}, &NamedBound::value);
}

BoundReport ProveBounds(const Instance& instance, const Budget& /*budget*/) {
  BoundReport report;
  const Backlog backlog(instance);
  for (const CheapRule& rule : kCheapRules) {
    const Stopwatch stopwatch;
    const int value = rule.bound(backlog);
    report.bounds.push_back({rule.name, value, stopwatch.Seconds()});
  }
  return report;
}

}  // namespace dice::bounds
