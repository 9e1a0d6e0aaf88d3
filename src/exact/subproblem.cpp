#include "dice/exact/subproblem.h"

#include <algorithm>
#include <bitset>

#include "exact/places.h"

namespace dice::exact {

absl::Status Validate(const Subproblem& subproblem) {
  const Board board = subproblem.board;
  if (board.size < kMinSize || board.size > kMaxSize) {
    return absl::InvalidArgumentError("the board must have 2 to 16 cells on a side");
  }
  const auto exists = [&](Place place) {
    return place.held() ? place.index() < bounds::kPlaces
                        : board.Contains(Row(place.cell()), Column(place.cell()));
  };
  if (!exists(subproblem.die) || !exists(subproblem.end.value_or(subproblem.die))) {
    return absl::InvalidArgumentError("the die must start and end on the board");
  }
  if (std::ssize(subproblem.errands) >= board.size * board.size) {
    return absl::InvalidArgumentError("there must be fewer packages than cells");
  }
  std::bitset<bounds::kPlaces> starts;
  std::bitset<bounds::kPlaces> goals;
  for (const auto [start, goal] : subproblem.errands) {
    if (!exists(start) || !exists(goal)) {
      return absl::InvalidArgumentError("a package starts or ends off the board");
    }
    if (starts[start.index()] || goals[goal.index()]) {
      return absl::InvalidArgumentError("two packages share a start or a goal");
    }
    starts[start.index()] = goals[goal.index()] = true;
  }
  return absl::OkStatus();
}

std::optional<std::vector<int>> Misplaced(const Subproblem& subproblem, const Plan& plan) {
  const auto label = [](int errand) { return static_cast<Package>(errand + 1); };
  const int count = std::ssize(subproblem.errands);
  State state{.die = subproblem.die};
  for (int i = 0; i < count; ++i) At(state, subproblem.errands[i].start) = label(i);
  for (const Roll roll : plan) {
    if (!subproblem.board.CanRoll(state.die, roll)) return std::nullopt;
    state.Apply(roll);
  }
  if (state.die != subproblem.end.value_or(state.die)) return std::nullopt;
  std::vector<int> misplaced;
  for (int i = 0; i < count; ++i) {
    if (At(state, subproblem.errands[i].goal) != label(i)) misplaced.push_back(i);
  }
  return misplaced;
}

bool Solves(const Subproblem& subproblem, const Plan& plan) {
  const std::optional<std::vector<int>> misplaced = Misplaced(subproblem, plan);
  return misplaced && misplaced->empty();
}

Subproblem Whole(const Instance& instance) {
  Subproblem whole{instance.board, Cell::kOrigin, {}};
  for (const Job job : instance.jobs) whole.errands.push_back({job.start, job.destination});
  return whole;
}

Subproblem Whole(Board board, const State& state) {
  Subproblem whole{board, state.die, {}};
  ForEachPackage(state, [&](Package package, Place place) {
    whole.errands.push_back({place, Destination(package)});
  });
  return whole;
}

Subproblem Cluster(Board board, const State& state, std::span<const Package> cluster,
                   Others others) {
  EnumArray<Package, bool, kMaxCells> member{};
  for (Package package : cluster) {
    while (package != Package::kNone && !member[package]) {
      member[package] = true;
      if (others == Others::kRestore) package = state.floor[Destination(package)];
    }
  }
  Subproblem part{board, state.die, {}};
  ForEachPackage(state, [&](Package package, Place place) {
    if (member[package]) {
      part.errands.push_back({place, Destination(package)});
    } else if (others == Others::kRestore) {
      part.errands.push_back({place, place});
    }
  });
  return part;
}

Subproblem Window(Board board, const State& from, const State& to) {
  EnumArray<Package, Place, kMaxCells> goals{};
  ForEachPackage(to, [&](Package package, Place place) { goals[package] = place; });
  Subproblem window{board, from.die, {}, to.die};
  ForEachPackage(from, [&](Package package, Place place) {
    window.errands.push_back({place, goals[package]});
  });
  return window;
}

}  // namespace dice::exact
