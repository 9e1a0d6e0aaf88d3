#include "dice/graph/state_graph.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace dice {
namespace {

struct Rotation {
  PerFace<Face> faces;  // Where each side points.
  PerRoll<Orientation> next;
};

// The rotations of the cube, in the order in which rolls reach them from the initial one.
constexpr auto kRotations = [] {
  EnumArray<Orientation, Rotation, kOrientations> rotations{};
  rotations.front().faces = {kFaces};
  auto* known_end = rotations.begin() + 1;
  for (Rotation& rotation : rotations) {
    for (const Roll roll : kRolls) {
      PerFace<Face> faces = rotation.faces;
      for (Face& face : faces) face = Rolled(face, roll);
      auto* const found = std::find_if(rotations.begin(), known_end,
                                       [&](const Rotation& known) { return known.faces == faces; });
      if (found == known_end) (known_end++)->faces = faces;
      rotation.next[roll] = static_cast<Orientation>(found - rotations.begin());
    }
  }
  return rotations;
}();

}  // namespace

Orientation Rolled(Orientation orientation, Roll roll) {
  return kRotations[orientation].next[roll];
}

Face FaceOf(Orientation orientation, Face side) { return kRotations[orientation].faces[side]; }

Vertex VertexOf(Board board, Pose pose) {
  return (Row(pose.cell) * board.size + Column(pose.cell)) * kOrientations +
         Index(pose.orientation);
}

StateGraph BuildStateGraph(Board board) {
  std::vector<Pose> poses;
  for (const Cell cell : board.Cells()) {
    for (int i = 0; i < kOrientations; ++i) poses.push_back({cell, static_cast<Orientation>(i)});
  }
  std::vector<std::pair<Vertex, Vertex>> edges;
  std::vector<RollEdge> rolls;
  edges.reserve(poses.size() * kRolls.size());
  for (const Pose pose : poses) {
    for (const Roll roll : kRolls) {
      if (!board.CanRoll(pose.cell, roll)) continue;
      const Pose next = {Neighbour(pose.cell, roll), Rolled(pose.orientation, roll)};
      edges.emplace_back(VertexOf(board, pose), VertexOf(board, next));
      rolls.push_back({roll});
    }
  }
  StateGraph graph(boost::edges_are_sorted, edges.begin(), edges.end(), rolls.begin(), poses.size(),
                   edges.size());
  for (const Pose pose : poses) graph[VertexOf(board, pose)] = pose;
  return graph;
}

}  // namespace dice
