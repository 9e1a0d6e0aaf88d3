#include "dice/graph/transfers.h"

#include "dice/graph/state_graph.h"
#include "support/support.h"

namespace dice::testing {
namespace {

TEST(StateGraph, HasAVertexForEachPoseAndAnEdgeForEachRoll) {
  const StateGraph graph = BuildStateGraph({5});
  EXPECT_EQ(num_vertices(graph), 25 * 24);
  EXPECT_EQ(num_edges(graph), 4 * 5 * 4 * 24);
}

TEST(StateGraph, OrientationsTurnLikeFaces) {
  for (int i = 0; i < kOrientations; ++i) {
    const auto orientation = static_cast<Orientation>(i);
    for (const Roll roll : kRolls) {
      for (const Face side : kFaces) {
        EXPECT_EQ(FaceOf(Rolled(orientation, roll), side), Rolled(FaceOf(orientation, side), roll));
      }
    }
  }
}

TEST(Transfers, EqualBreadthFirstSearchAndReplay) {
  ForAll(200, [](Random& random) {
    const Board board{kMinSize + random.Below(6)};
    const std::vector<Cell> cells = board.Cells();
    const Cell destination = cells[1 + random.Below(cells.size() - 1)];
    const Face face = kFaces[random.Below(kFaces.size())];
    State state{.die = cells[random.Below(cells.size())]};
    state.load[face] = BoundFor(destination);
    const int optimum =
        BreadthFirstOptimum(board, state, [](const State& s) { return Undelivered(s) == 0; });
    const Transfers& transfers = Transfers::For(board);
    const int cost = transfers.Held(state.die, face, destination);
    RC_ASSERT(cost == (optimum < 0 ? Transfers::kNever : optimum));
    RC_PRE(optimum >= 0);
    const Plan moves = transfers.Moves(state.die, face, destination);
    RC_ASSERT(std::ssize(moves) == optimum);
    for (const Roll roll : moves) {
      RC_ASSERT(board.CanRoll(state.die, roll));
      state.Apply(roll);
    }
    RC_ASSERT(Undelivered(state) == 0);
  });
}

}  // namespace
}  // namespace dice::testing
