// The die: its faces, and how a roll turns them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "dice/puzzle/board.h"

namespace dice {

// A face is named by where it points now. Opposite faces differ in the lowest bit.
enum class Face : std::uint8_t { kBottom, kTop, kNorth, kSouth, kWest, kEast };
inline constexpr std::array<Face, 6> kFaces = {Face::kBottom, Face::kTop,  Face::kNorth,
                                               Face::kSouth,  Face::kWest, Face::kEast};

template <typename Value>
using PerFace = EnumArray<Face, Value, kFaces.size()>;

constexpr std::string_view Name(Face face) {
  return std::array{"bottom", "top", "north", "south", "west", "east"}[Index(face)];
}

// The side that points in the direction of `roll`, and so lands on the next cell.
constexpr Face Leading(Roll roll) { return static_cast<Face>(Index(roll) + 2); }

// Where `face` points after `roll`.
constexpr Face Rolled(Face face, Roll roll) {
  if (face == Face::kTop) return Leading(roll);
  if (face == Leading(roll)) return Face::kBottom;
  if (face == Face::kBottom) return Leading(Opposite(roll));
  if (face == Leading(Opposite(roll))) return Face::kTop;
  return face;
}

// The face that `face` becomes when the board is mapped by `symmetry`.
constexpr Face Mirrored(Face face, Symmetry symmetry) {
  if (face == Face::kBottom || face == Face::kTop) return face;
  return Leading(symmetry(static_cast<Roll>(Index(face) - 2)));
}

// The inverse of Rolled, as a table for loops that cannot afford its branches.
inline constexpr auto kTippedFrom = [] {
  PerRoll<PerFace<Face>> from{};
  for (const Roll roll : kRolls) {
    for (const Face face : kFaces) from[roll][Rolled(face, roll)] = face;
  }
  return from;
}();

// What the faces hold after the die tips, before any swap.
template <typename Value>
constexpr PerFace<Value> Tipped(const PerFace<Value>& faces, Roll roll) {
  PerFace<Value> tipped{};
  for (const Face face : kFaces) tipped[face] = faces[kTippedFrom[roll][face]];
  return tipped;
}

}  // namespace dice
