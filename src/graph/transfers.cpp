#include "dice/graph/transfers.h"

#include <algorithm>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <boost/property_map/function_property_map.hpp>
#include <boost/range/iterator_range.hpp>
#include <mutex>
#include <optional>

#include "dice/graph/state_graph.h"

namespace dice {
namespace {

constexpr int kRefetchRolls = 2;
constexpr int kUnreached = Transfers::kNever;

// Dense, because Boost sizes its heap's index by the number of vertices.
int HoldIndex(Board board, Cell die, Face face) {
  return (Row(die) * board.size + Column(die)) * static_cast<int>(kFaces.size()) + Index(face);
}

// Dijkstra outwards from a destination, with the package on the side that starts at the bottom.
// The four orientations that show this side the same way have the same future, so they share one
// entry in every property map, and the search settles only one of them.
class TransferSearch {
 public:
  explicit TransferSearch(Board board) : board_(board), graph_(BuildStateGraph(board)) {
    for (const Vertex vertex : boost::make_iterator_range(vertices(graph_))) {
      const Pose pose = graph_[vertex];
      holds_.push_back(HoldIndex(board_, pose.cell, FaceOf(pose.orientation, Face::kBottom)));
    }
  }

  // The costs by HoldIndex, where the bottom face on the destination means "delivered".
  std::vector<int> CostsTo(Cell destination) const {
    const Vertex goal = VertexOf(board_, {destination, Orientation::kInitial});
    const auto hold =
        boost::make_iterator_property_map(holds_.begin(), boost::identity_property_map());
    // The search runs against the rolls, so an edge's source is where its roll lands.
    const auto rolls = boost::make_function_property_map<StateGraph::edge_descriptor>(
        [&](StateGraph::edge_descriptor edge) {
          const Vertex landing = source(edge, graph_);
          const bool down =
              holds_[landing] == HoldIndex(board_, graph_[landing].cell, Face::kBottom);
          return down && landing != goal ? 1 + kRefetchRolls : 1;
        });
    std::vector<int> costs(kMaxCells * kFaces.size(), kUnreached);
    costs[holds_[goal]] = 0;
    boost::dijkstra_shortest_paths_no_color_map_no_init(
        graph_, goal, boost::dummy_property_map(),
        boost::make_iterator_property_map(costs.begin(), hold), rolls, hold, std::less<>(),
        std::plus<>(), kUnreached, 0, boost::default_dijkstra_visitor());
    return costs;
  }

 private:
  Board board_;
  StateGraph graph_;
  std::vector<int> holds_;  // The HoldIndex of each vertex.
};

}  // namespace

Plan WalkOnto(Board board, Cell die, Cell cell) {
  Plan walk;
  do {
    const Roll best = std::ranges::min(kRolls, {}, [&](Roll roll) {
      return board.CanRoll(die, roll) ? Distance(Neighbour(die, roll), cell) : kUnreached;
    });
    walk.push_back(best);
    die = Neighbour(die, best);
  } while (die != cell);
  return walk;
}

Transfers::Transfers(Board board) : board_(board), costs_(board.size * kMaxSize) {
  const TransferSearch search(board);
  const std::vector<Cell> cells = board.Cells();
  for (const Cell destination : cells) {
    // One eighth of the board is searched; the symmetries give the rest.
    if (Row(destination) > Column(destination) || 2 * Column(destination) >= board.size) continue;
    std::vector<int> costs = search.CostsTo(destination);
    costs[HoldIndex(board, destination, Face::kBottom)] =
        kRefetchRolls;  // Out and back puts it down.
    for (const Symmetry symmetry : kSymmetries) {
      auto& image = costs_[Index(symmetry(board, destination))];
      for (const Face face : kFaces) {
        const Face mirrored = Mirrored(face, symmetry);
        for (const Cell die : cells)
          image[symmetry(board, die)][mirrored] = costs[HoldIndex(board, die, face)];
      }
    }
  }
}

const Transfers& Transfers::For(Board board) {
  static std::array<std::once_flag, kMaxSize + 1> built;
  static std::array<std::optional<Transfers>, kMaxSize + 1> tables;
  std::call_once(built[board.size], [&] { tables[board.size].emplace(board); });
  return *tables[board.size];
}

int Transfers::Via(Roll roll, Cell die, Face face, Cell destination) const {
  if (!board_.CanRoll(die, roll)) return kUnreached;
  const Cell next = Neighbour(die, roll);
  if (face != Leading(roll)) return 1 + Held(next, Rolled(face, roll), destination);
  return next == destination ? 1 : 1 + kRefetchRolls + Lying(next, destination);
}

Roll Transfers::FirstRoll(Cell die, Face face, Cell destination) const {
  return std::ranges::min(kRolls, {}, [&](Roll roll) { return Via(roll, die, face, destination); });
}

Plan Transfers::Moves(Cell die, Face face, Cell destination) const {
  Plan plan;
  while (Held(die, face, destination) != kNever) {
    const Roll roll = FirstRoll(die, face, destination);
    plan.push_back(roll);
    die = Neighbour(die, roll);
    face = Rolled(face, roll);
    if (face != Face::kBottom) continue;
    if (die == destination) break;
    std::ranges::copy(WalkOnto(board_, die, die), std::back_inserter(plan));
  }
  return plan;
}

}  // namespace dice
