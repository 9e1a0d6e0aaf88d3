// A tour made of independent pieces: each waypoint's packages delivered, all others restored.
#pragma once

#include <optional>

#include "dice/puzzle/instance.h"
#include "heuristics/itinerary.h"

namespace dice::heuristics {

// The router finds each piece, and exact search then proves it optimal or shortens it, within an
// equal share of `expansions`. Absent if the budget runs out.
std::optional<Itinerary> StitchPieces(const Instance& instance, const Appraisal& appraisal,
                                      const Waypoints& waypoints, std::int64_t expansions,
                                      const Budget& budget, Counters& counters);

}  // namespace dice::heuristics
