// The features of a state, each defined once. The search, the trainer and the tests all come
// through here, with different sinks for the rows that the features select.
//
// Kept features change little with a roll, so `Advance` reports only the rows that come and go:
//     sink.Add(row), sink.Remove(row)
// The others move with the die, so `Look` reports them afresh for each state:
//     sink.Add(row), sink.Scale(row, value), sink.Hidden(row), sink.Preview(roll, row)
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "planner/hashing.h"
#include "planner/layout.h"
#include "planner/node.h"
#include "planner/tables.h"

namespace dice::planner {
namespace feature {

// Calls `body` with 0 to kCount - 1 as constants, so that what depends on them folds away.
template <int kCount, typename Body>
void Unrolled(Body body) {
  [&]<int... kIndex>(std::integer_sequence<int, kIndex...>) {
    (body(std::integral_constant<int, kIndex>()), ...);
  }
  (std::make_integer_sequence<int, kCount>());
}

// The row or column of `cell`, whichever `roll` changes.
constexpr int Along(Roll roll, Cell cell) {
  return Index(cell) >> (4 - Index(roll) / 2 * 4) & (kMaxSize - 1);
}
constexpr int Step(Roll roll) { return Index(roll) % 2 * 2 - 1; }

template <typename Sink>
void Replace(Sink& sink, std::size_t old_row, std::size_t new_row) {
  sink.Remove(old_row);
  sink.Add(new_row);
}

// The shape of the dirty region, when `cell` joins it (change 1) or leaves it (change -1).
template <typename Sink>
void FlipDirty(const Layout& layout, Node& node, Cell cell, int change, Sink& sink) {
  const Window before = node.window;
  node.window.bits ^= Window::kCentreBit;
  Unrolled<Layout::kNear>([&](int spot) {
    const unsigned pattern = before.PatternAt(spot / 3 - 1, spot % 3 - 1);
    const unsigned flipped = pattern ^ (1U << (Layout::kNear - 1 - spot));
    Replace(sink, RowOf<Table::kDirtyWindow>(pattern), RowOf<Table::kDirtyWindow>(flipped));
  });

  const int row = Row(cell);
  const int column = Column(cell);
  const Cell framed = layout.Framed(cell);
  const auto recount = [&](std::size_t first_row, int count) {
    Replace(sink, first_row + count, first_row + count + change);
    return count + change;
  };
  const auto stripe = [](int x) { return RowOf<Table::kStripe>(std::min(x, kMaxSize - 1 - x)); };
  const int in_row = recount(stripe(Row(framed)), node.dirty.CountInRow(row));
  const int in_column = recount(stripe(Column(framed)), node.column_counts[column]);
  const int block = Row(framed) / 4 * 4 + Column(framed) / 4;
  const int shifted = (Row(framed) + 2) / 4 * 5 + (Column(framed) + 2) / 4;
  node.block_counts[block] = recount(RowOf<Table::kBlock>(block), node.block_counts[block]);
  node.shifted_counts[shifted] =
      recount(RowOf<Table::kShiftedBlock>(shifted), node.shifted_counts[shifted]);

  node.dirty.Flip(cell);
  node.column_counts[column] = in_column;
  node.dirty_rows = (node.dirty_rows & ~(1U << row)) | unsigned{in_row > 0} << row;
  node.dirty_columns = (node.dirty_columns & ~(1U << column)) | unsigned{in_column > 0} << column;
  node.dirty_count += change;
  node.row_sum += change * row;
  node.column_sum += change * column;
  node.square_sum += change * (row * row + column * column);
}

// The floor's features, when `put` has replaced `taken` on `cell`. The node's window is on `cell`.
template <typename Sink>
void ChangeFloor(const Layout& layout, Node& node, Cell cell, Package taken, Package put,
                 Sink& sink) {
  const Sight& was = layout.See(cell, taken);
  const Sight& is = layout.See(cell, put);
  const auto replace = [&](auto row_of) { Replace(sink, row_of(was), row_of(is)); };
  replace([](const Sight& sight) { return RowOf<Table::kLyingCost>(sight.lying_cost); });
  replace([](const Sight& sight) { return RowOf<Table::kLyingSpan>(sight.span); });
  replace([](const Sight& sight) {
    return RowOf<Table::kLyingOffset>(Index(sight.kind), sight.offset);
  });
  replace([&](const Sight& sight) {
    return RowOf<Table::kPlace>(Index(sight.kind), Index(layout.Framed(cell)));
  });

  std::array<unsigned, Layout::kNear> kinds{};
  Unrolled<Layout::kNear>([&](int spot) {
    if (spot == Layout::kCentre) return;
    const Sight& other = layout.SeeAround(node.state, cell, spot);
    kinds[spot] = Index(other.kind);
    if (spot % 2 == 0) return;
    // Misplaced neighbours with near destinations can travel together.
    replace([&](const Sight& sight) {
      return RowOf<Table::kFloorPair>(layout.SpanBetween(sight.misplaced, other.misplaced));
    });
  });
  Unrolled<4>([&](auto corner) {
    constexpr std::array<unsigned, 4> kPlaces = {1, kKinds, kKinds * kKinds,
                                                 kKinds * kKinds * kKinds};
    constexpr int kFirst = corner / 2 * 3 + corner % 2;
    constexpr unsigned kOwnPlace = kPlaces[3 - corner];
    const unsigned others = kinds[kFirst] + kPlaces[1] * kinds[kFirst + 1] +
                            kPlaces[2] * kinds[kFirst + 3] + kPlaces[3] * kinds[kFirst + 4];
    replace([&](const Sight& sight) {
      return RowOf<Table::kKindWindow>(others + kOwnPlace * Index(sight.kind));
    });
  });

  node.floor_hash += FloorHashChange(cell, taken, put);
  if (is.dirty != was.dirty) FlipDirty(layout, node, cell, int{is.dirty} - int{was.dirty}, sink);
}

// The pairs of held packages, when `taken` has replaced `put` on `face`.
template <typename Sink>
void ChangeLoad(const Layout& layout, const Node& node, Face face, Package put, Package taken,
                Sink& sink) {
  Unrolled<6>([&](int i) {
    if (kFaces[i] == face) return;
    const Package other = node.state.load[kFaces[i]];
    Replace(sink, RowOf<Table::kHeldPair>(layout.SpanBetween(put, other)),
            RowOf<Table::kHeldPair>(layout.SpanBetween(taken, other)));
  });
}

// The packages that must cross the grid line past coordinate `x` in the direction of `outward`.
struct Traffic {
  int away;
  int toward;
};

inline Traffic TrafficAt(const Node& node, Roll outward, int x) {
  // Past a wall this wraps to the far one, which nothing crosses either.
  return {node.crossings[outward][x],
          node.crossings[Opposite(outward)][(x + Step(outward)) & (kMaxSize - 1)]};
}

// The rows for such a line, with the die on the side of `x`.
inline std::array<std::size_t, 2> LineRows(Board board, Roll outward, int x, Traffic traffic) {
  const int depth = Step(outward) > 0 ? board.size - 1 - x : x;
  const auto [away, toward] = traffic;
  return {RowOf<Table::kCrossings>(depth / 4, std::min(away, kMostCrossings),
                                   std::min(toward, kMostCrossings)),
          RowOf<Table::kSurplus>(std::clamp(away - toward, -kMostSurplus, kMostSurplus) +
                                 kMostSurplus)};
}

// Carries the parent's load over one grid line.
template <typename Sink>
void CrossLine(const Layout& layout, const Node& parent, Roll roll, Node& child, Sink& sink) {
  const int from = Along(roll, parent.state.die);
  const int to = from + Step(roll);
  int nearer = 0;
  int held = 0;
  for (const Package package : parent.state.load) {
    const bool present = package != Package::kNone;
    held += int{present};
    nearer += int{present} & int{(Along(roll, Destination(package)) - from) * Step(roll) > 0};
  }
  const Traffic before = TrafficAt(parent, roll, from);
  const Traffic after = {before.toward + held - nearer, before.away - nearer};
  for (const std::size_t row : LineRows(layout.board(), roll, from, before)) sink.Remove(row);
  for (const std::size_t row : LineRows(layout.board(), Opposite(roll), to, after)) sink.Add(row);
  child.crossings[Opposite(roll)][to] = after.away;
  child.crossings[roll][from] = after.toward;
  child.distance += held - 2 * nearer;

  const auto dirty_at = [&](int x) -> int {
    const std::array<int, 2> counts = {parent.dirty.CountInRow(x), parent.column_counts[x]};
    return counts[Index(roll) / 2];
  };
  child.beyond[roll] -= dirty_at(to);
  child.beyond[Opposite(roll)] += dirty_at(from);
}

template <typename Sink>
void LookAtLoad(const Layout& layout, const Node& node, Sink& sink) {
  const State& state = node.state;
  Unrolled<6>([&](int i) {
    const Package package = state.load[kFaces[i]];
    const Sight& sight = layout.See(state.die, package);
    const int cost = sight.held_cost[kFaces[i]];
    sink.Hidden(RowOf<Table::kHeldView>(i, sight.offset));
    sink.Add(RowOf<Table::kHeldCost>(cost));
    sink.Add(RowOf<Table::kHeldSpan>(sight.span));
    const bool blocked = (Index(state.floor[Destination(package)]) & sight.presence) != 0;
    const int crowd = node.dirty.CountAround(Destination(package)) & sight.presence;
    sink.Add(RowOf<Table::kTarget>(kMagnitudeOf[cost], blocked, crowd));
  });
}

template <typename Sink>
void LookAround(const Layout& layout, const Node& node, Sink& sink) {
  const Cell die = node.state.die;
  sink.Hidden(RowOf<Table::kDieView>(Index(layout.Framed(die))));
  Unrolled<Layout::kAround>([&](int spot) {
    const std::size_t first = spot < Layout::kNear ? RowOf<Table::kNearView>(spot)
                                                   : RowOf<Table::kFarView>(spot - Layout::kNear);
    sink.Hidden(first + layout.SeeAround(node.state, die, spot).content);
  });
  Unrolled<4>([&](int i) {
    sink.Hidden(RowOf<Table::kCornerView>(i, node.window.CountAt(i / 2 * 4 - 2, i % 2 * 4 - 2)));
    // What the roll would do to the dirty region, ahead of the exact account in `Advance`.
    const Roll roll = kRolls[i];
    const Kind left = layout.See(Neighbour(die, roll), node.state.load[Leading(roll)]).kind;
    sink.Preview(roll, RowOf<Table::kPreview>(
                           Index(left), node.window.PatternAt(RowStep(roll), ColumnStep(roll))));
  });
}

template <typename Sink>
void LookAfar(const Node& node, Sink& sink) {
  const Cell die = node.state.die;
  Unrolled<4>([&](int i) {
    const Roll roll = kRolls[i];
    const int x = Along(roll, die);
    const unsigned lines = (RowStep(roll) != 0 ? node.dirty_rows : node.dirty_columns) | 1U << x;
    const int extent =
        Step(roll) > 0 ? 31 - std::countl_zero(lines) - x : x - std::countr_zero(lines);
    sink.Hidden(RowOf<Table::kAheadView>(i, kMagnitudeOf[node.beyond[roll]], kMagnitudeOf[extent]));
    const auto [away, toward] = TrafficAt(node, roll, x);
    sink.Hidden(RowOf<Table::kLineView>(i, kMagnitudeOf[away], kMagnitudeOf[toward]));
  });

  const int count = node.dirty_count;
  const float share = 1.0F / static_cast<float>(std::max(count, 1));
  const float rows = share * static_cast<float>(node.row_sum - count * Row(die));
  const float columns = share * static_cast<float>(node.column_sum - count * Column(die));
  const float inertia =
      share * static_cast<float>(count * node.square_sum - node.row_sum * node.row_sum -
                                 node.column_sum * node.column_sum);
  sink.Hidden(RowOf<Table::kCentroidView>(FineBucket(static_cast<int>(rows)) * kFineSide +
                                          FineBucket(static_cast<int>(columns))));
  // The factors bring the best weights, and so the steps that reach them, to the size of the rest.
  const auto measure = [&](Measure which, float value) {
    sink.Scale(RowOf<Table::kMeasure>(Index(which)), value);
  };
  measure(Measure::kDistance, static_cast<float>(node.distance) * 0.25F);
  measure(Measure::kDirty, static_cast<float>(count));
  measure(Measure::kSpread, std::sqrt(inertia * share) * 4);
  measure(Measure::kInertia, inertia * 0.01F);
  measure(Measure::kPull, std::sqrt(rows * rows + columns * columns) * 0.5F);
}

}  // namespace feature

// Makes `child` the node after `roll`, but for its `sum`, to which the sink's rows are the change.
template <typename Sink>
void Advance(const Layout& layout, const Node& parent, Roll roll, Node& child, Sink& sink) {
  std::memcpy(&child, &parent, sizeof(Node));  // With its padding: whole cache lines.
  const Cell cell = Neighbour(parent.state.die, roll);
  const Package taken = parent.state.floor[cell];
  const Package put = parent.state.load[Leading(roll)];
  child.state.Apply(roll);
  child.window = parent.dirty.WindowAt(cell);
  feature::CrossLine(layout, parent, roll, child, sink);
  if (taken == put) return;
  feature::ChangeLoad(layout, child, Face::kBottom, put, taken, sink);
  feature::ChangeFloor(layout, child, cell, taken, put, sink);
}

// Makes the node of any state. The sink's rows are its `sum`, counted from the solved board's.
template <typename Sink>
Node MakeNode(const Layout& layout, const State& state, Sink& sink) {
  Node node{};
  for (const Job job : layout.instance().jobs)
    node.state.floor[job.destination] = BoundFor(job.destination);
  node.state.die = state.die;
  const auto count_crossings = [&](Cell from, Package package) {
    if (package == Package::kNone) return;
    node.distance += Distance(from, Destination(package));
    for (const Roll roll : kRolls) {
      const int goal = feature::Along(roll, Destination(package));
      const int step = feature::Step(roll);
      for (int x = feature::Along(roll, from); (goal - x) * step > 0; x += step)
        ++node.crossings[roll][x];
    }
  };
  for (const Cell cell : layout.board().Cells()) {
    const int dirty_before = node.dirty_count;
    node.window = node.dirty.WindowAt(cell);
    const Package taken = std::exchange(node.state.floor[cell], state.floor[cell]);
    feature::ChangeFloor(layout, node, cell, taken, state.floor[cell], sink);
    count_crossings(cell, state.floor[cell]);
    for (const Roll roll : kRolls) {
      const int ahead =
          (feature::Along(roll, cell) - feature::Along(roll, state.die)) * feature::Step(roll);
      if (ahead > 0) node.beyond[roll] += node.dirty_count - dirty_before;
    }
  }
  for (const Face face : kFaces) {
    node.state.load[face] = state.load[face];
    feature::ChangeLoad(layout, node, face, Package::kNone, state.load[face], sink);
    count_crossings(state.die, state.load[face]);
  }
  for (const Roll roll : kRolls) {
    for (Cell cell = state.die; layout.board().CanRoll(cell, roll); cell = Neighbour(cell, roll)) {
      const int x = feature::Along(roll, cell);
      for (const std::size_t row :
           feature::LineRows(layout.board(), roll, x, feature::TrafficAt(node, roll, x)))
        sink.Add(row);
    }
  }
  node.window = node.dirty.WindowAt(state.die);
  return node;
}

inline constexpr int kHiddenPerLook = 33;

// Reports the features that are not kept in the node's `sum`.
template <typename Sink>
void Look(const Layout& layout, const Node& node, Sink& sink) {
  feature::LookAtLoad(layout, node, sink);
  feature::LookAround(layout, node, sink);
  feature::LookAfar(node, sink);
}

}  // namespace dice::planner
