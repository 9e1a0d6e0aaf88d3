// The catalogue of the evaluation's weight tables, and how the board's symmetries act on them.
// A feature is a row of one of these tables; kept_features.h and fresh_features.h select the rows.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "dice/puzzle/board.h"

namespace dice::planner {

// Weights that follow the phase and kind of the instance have one value for each context.
inline constexpr int kContexts = 8;
// Each hidden channel looks at the state through all eight symmetries, which gives one lane each.
inline constexpr int kChannels = 16;
inline constexpr int kLanes = kChannels * static_cast<int>(kSymmetries.size());

// One index of a table.
struct Axis {
  enum Type : std::uint8_t {
    kPlain,   // Unchanged by symmetries.
    kRoll,    // A Roll.
    kFace,    // A Face.
    kGrid,    // A point of a square grid, row by row; values past the grid are unchanged.
    kPattern  // A digit for each point of a square grid, the first point lowest.
  };
  Type type = kPlain;
  int size = 1;
  int side = 0;
  int base = 0;
};

constexpr Axis Plain(int size) { return {Axis::kPlain, size}; }
constexpr Axis Grid(int side, int extra = 0) { return {Axis::kGrid, side * side + extra, side}; }
constexpr Axis Pattern(int side, int base) {
  int size = 1;
  for (int i = 0; i < side * side; ++i) size *= base;
  return {Axis::kPattern, size, side, base};
}
inline constexpr Axis kByRoll = {Axis::kRoll, 4};
inline constexpr Axis kByFace = {Axis::kFace, 6};

// What a cell holds, against what it should. A cell is dirty if it is stray, waiting or blocked.
enum class Kind : std::uint8_t { kEmpty, kStray, kWaiting, kBlocked, kDelivered, kWall };
inline constexpr int kKinds = 6;

// Offsets to a destination are bucketed on each axis, coarsely for floor cells near the die.
inline constexpr int kFineSide = 13;
inline constexpr int kCoarseSide = 9;
inline constexpr Axis kFineOffset = Grid(kFineSide, 1);      // The extra value is "no package".
inline constexpr Axis kCoarseOffset = Grid(kCoarseSide, 1);  // Likewise.
inline constexpr int kMagnitudes = 10;                       // Roughly logarithmic buckets.
inline constexpr int kCosts = 36;                            // Exact transfer costs; 0 for none.
inline constexpr int kSpans = 44;                            // Twice a Euclidean distance.
inline constexpr int kMostCrossings = 11;
inline constexpr int kMostSurplus = 31;

// Real-valued features, each a row of Table::kMeasure.
enum class Measure : std::uint8_t { kDistance, kDirty, kSpread, kInertia, kPull };

enum class Use : std::uint8_t {
  kHidden,  // Rows of kChannels, added into the hidden layer.
  kLinear,  // Rows of kContexts, added to the cost. Symmetric rows share their weights.
  kLayer    // Rows of kContexts: the hidden layer's biases and output weights.
};

enum class Table : std::uint8_t {
  kHeldView,
  kNearView,
  kFarView,
  kCornerView,
  kAheadView,
  kLineView,
  kCentroidView,
  kDieView,
  kLyingCost,
  kLyingSpan,
  kLyingOffset,
  kHeldCost,
  kHeldSpan,
  kPlace,
  kMeasure,
  kKindWindow,
  kDirtyWindow,
  kPreview,
  kTarget,
  kHeldPair,
  kFloorPair,
  kStripe,
  kBlock,
  kShiftedBlock,
  kCrossings,
  kSurplus,
  kBias,
  kOutput
};

struct TableInfo {
  std::string_view name;
  std::string_view group;  // What `dice train --without` leaves out together.
  Use use;
  std::array<Axis, 3> axes;

  constexpr int rows() const { return axes[0].size * axes[1].size * axes[2].size; }
  constexpr int width() const { return use == Use::kHidden ? kChannels : kContexts; }
};

// In the order of `Table`, which keeps the tables of each use together.
inline constexpr EnumArray<Table, TableInfo, 28> kTables = {{{
    {"held_view", "network", Use::kHidden, {kByFace, kFineOffset}},
    {"near_view", "network", Use::kHidden, {Grid(3), Plain(2), kCoarseOffset}},
    {"far_view", "network", Use::kHidden, {kByRoll, Plain(2), kCoarseOffset}},
    {"corner_view", "horizon", Use::kHidden, {Grid(2), Plain(10)}},
    {"ahead_view", "horizon", Use::kHidden, {kByRoll, Plain(kMagnitudes), Plain(kMagnitudes)}},
    {"line_view", "lines", Use::kHidden, {kByRoll, Plain(kMagnitudes), Plain(kMagnitudes)}},
    {"centroid_view", "horizon", Use::kHidden, {Grid(kFineSide)}},
    {"die_view", "network", Use::kHidden, {Grid(kMaxSize)}},
    {"lying_cost", "core", Use::kLinear, {Plain(kCosts)}},
    {"lying_span", "core", Use::kLinear, {Plain(kSpans)}},
    {"lying_offset", "core", Use::kLinear, {Plain(kKinds), kFineOffset}},
    {"held_cost", "core", Use::kLinear, {Plain(kCosts)}},
    {"held_span", "core", Use::kLinear, {Plain(kSpans)}},
    {"place", "core", Use::kLinear, {Plain(kKinds), Grid(kMaxSize)}},
    {"measure", "core", Use::kLinear, {Plain(5)}},
    {"kind_window", "patterns", Use::kLinear, {Pattern(2, kKinds)}},
    {"dirty_window", "patterns", Use::kLinear, {Pattern(3, 2)}},
    {"preview", "patterns", Use::kLinear, {Plain(kKinds), Pattern(3, 2)}},
    {"target", "targets", Use::kLinear, {Plain(kMagnitudes), Plain(2), Plain(10)}},
    {"held_pair", "pairs", Use::kLinear, {Plain(kSpans)}},
    {"floor_pair", "pairs", Use::kLinear, {Plain(kSpans)}},
    {"stripe", "regions", Use::kLinear, {Plain(kMaxSize / 2), Plain(17)}},
    {"block", "regions", Use::kLinear, {Grid(4), Plain(17)}},
    {"shifted_block", "regions", Use::kLinear, {Grid(5), Plain(17)}},
    {"crossings",
     "lines",
     Use::kLinear,
     {Plain(4), Plain(kMostCrossings + 1), Plain(kMostCrossings + 1)}},
    {"surplus", "lines", Use::kLinear, {Plain(2 * kMostSurplus + 1)}},
    {"bias", "network", Use::kLayer, {Plain(kChannels)}},
    {"output", "network", Use::kLayer, {kByRoll, Plain(kChannels)}},
}}};

// Where a table starts: among the rows of its use, and among all weights.
struct TableStart {
  int row = 0;
  int weight = 0;
};

// One entry more than there are tables, for the end.
inline constexpr auto kTableStarts = [] {
  EnumArray<Table, TableStart, kTables.size() + 1> starts{};
  for (std::size_t i = 0; i < kTables.size(); ++i) {
    const TableInfo& table = kTables.at(i);
    const bool last_of_use = i + 1 == kTables.size() || kTables.at(i + 1).use != table.use;
    starts.at(i + 1) = {last_of_use ? 0 : starts.at(i).row + table.rows(),
                        starts.at(i).weight + table.rows() * table.width()};
  }
  return starts;
}();

inline constexpr int kWeightCount = kTableStarts.back().weight;
inline constexpr int kFirstLinearWeight = kTableStarts[Table::kLyingCost].weight;
inline constexpr int kHiddenRows = kFirstLinearWeight / kChannels;
inline constexpr int kLinearRows =
    (kTableStarts[Table::kBias].weight - kFirstLinearWeight) / kContexts;

// The number of a table's row among all rows of its use.
template <Table kTable>
constexpr std::size_t RowOf(std::size_t first, std::size_t second = 0, std::size_t third = 0) {
  constexpr std::array<Axis, 3> kAxes = kTables[kTable].axes;
  return kTableStarts[kTable].row + (first * kAxes[1].size + second) * kAxes[2].size + third;
}

// The index among all weights of the first weight of a row, counted within its table.
constexpr int WeightOf(Table table, int row) {
  return kTableStarts[table].weight + row * kTables[table].width();
}

// How the symmetries tie rows together. Built once.
struct RowSymmetries {
  // The row that each hidden row becomes under each symmetry.
  std::array<std::array<std::uint16_t, kSymmetries.size()>, kHiddenRows> image;
  // The lowest of each linear row's images, which holds the weights for them all.
  std::array<std::uint16_t, kLinearRows> owner;

  static const RowSymmetries& Get();

  // Whether a row, counted within its table, has weights of its own.
  bool Owns(Table table, int row) const {
    const int linear = kTableStarts[table].row + row;
    return kTables[table].use != Use::kLinear || owner[linear] == linear;
  }
};

}  // namespace dice::planner
