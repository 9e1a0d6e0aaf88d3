#include "dice/exact/subproblem.h"

#include <algorithm>
#include <bitset>

#include "exact/places.h"

namespace dice::exact {
namespace {

// On a 2x2 board the die has only the twelve poses of three laps, and three of its faces never
// touch the floor. Their packages need a pose that suits them all, and no other can get there.
bool SolvableOnFourCells(const Subproblem& subproblem) {
  struct Pose {
    Cell die;
    PerFace<Face> first;  // Where each face pointed at the start.
  };
  std::vector<Pose> poses = {{subproblem.die, {kFaces}}};
  PerFace<bool> lands{};
  for (int step = 0; step < 12; ++step) {
    const auto [die, first] = poses.back();
    const Roll roll = Row(die) == 0 ? (Column(die) == 0 ? Roll::kRight : Roll::kDown)
                                    : (Column(die) == 0 ? Roll::kUp : Roll::kLeft);
    poses.push_back({Neighbour(die, roll), Tipped(first, roll)});
    lands[poses.back().first[Face::kBottom]] = true;
  }
  const auto aloft = [&](Place place) { return place.held() && !lands[place.face()]; };
  return std::ranges::any_of(poses, [&](const Pose& pose) {
    return pose.die == subproblem.end.value_or(pose.die) &&
           std::ranges::all_of(subproblem.errands, [&](Errand errand) {
             const Place goal = errand.goal.held() ? pose.first[errand.goal.face()] : errand.goal;
             return errand.start == goal || (!aloft(errand.start) && !aloft(goal));
           });
  });
}

}  // namespace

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
  if (board.size == 2 && !SolvableOnFourCells(subproblem)) {
    return absl::InvalidArgumentError(
        "no plan exists, since three faces never touch the floor of a 2x2 board");
  }
  return absl::OkStatus();
}

bool Solves(const Subproblem& subproblem, const Plan& plan) {
  const auto label = [](int errand) { return static_cast<Package>(errand + 1); };
  const int count = std::ssize(subproblem.errands);
  State state{.die = subproblem.die};
  for (int i = 0; i < count; ++i) At(state, subproblem.errands[i].start) = label(i);
  for (const Roll roll : plan) {
    if (!subproblem.board.CanRoll(state.die, roll)) return false;
    state.Apply(roll);
  }
  for (int i = 0; i < count; ++i) {
    if (At(state, subproblem.errands[i].goal) != label(i)) return false;
  }
  return state.die == subproblem.end.value_or(state.die);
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
