// The die's moves as a Boost.Graph: a vertex for each cell and orientation, an edge for each roll.
#pragma once

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <cstdint>

#include "dice/puzzle/board.h"
#include "dice/puzzle/die.h"

namespace dice {

// One of the 24 ways in which the die can lie.
enum class Orientation : std::uint8_t { kInitial = 0 };
inline constexpr int kOrientations = 24;

Orientation Rolled(Orientation orientation, Roll roll);

// Where the side that pointed to `side` in the initial orientation points in `orientation`.
Face FaceOf(Orientation orientation, Face side);

struct Pose {
  Cell cell;
  Orientation orientation;
};

struct RollEdge {
  Roll roll;
};

// Every edge has a reverse, since the opposite roll restores the pose.
using StateGraph = boost::compressed_sparse_row_graph<boost::directedS, Pose, RollEdge>;
using Vertex = StateGraph::vertex_descriptor;

StateGraph BuildStateGraph(Board board);
Vertex VertexOf(Board board, Pose pose);

}  // namespace dice
