#include "dice/planner/constructive.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "dice/graph/transfers.h"

namespace dice::planner {
namespace {

class Sorter {
 public:
  Sorter(Board board, const State& state)
      : board_(board),
        cells_(board.Cells()),
        home_(CellAt(board.size / 2, board.size / 2)),
        state_(state) {
    for (const Package package : state.floor) wanted_[Destination(package)] = true;
    for (const Package package : state.load) wanted_[Destination(package)] = true;
    wanted_[Cell::kOrigin] = false;
  }

  Plan Run() && {
    if (Undelivered(state_) > 0 && state_.die != home_) Play(WalkOnto(board_, state_.die, home_));
    while (Undelivered(state_) > 0) Play(NextTrip());
    return std::move(plan_);
  }

 private:
  // The package bound for the home cell is special: it is delivered by a trip's last roll.
  Plan NextTrip() const {
    const Package local = BoundFor(home_);
    for (const Face face : kFaces) {
      const Package held = state_.load[face];
      if (held != Package::kNone && held != local) return Trip(face, Destination(held));
    }
    if (const std::optional<Cell> cell = NextToLift()) {
      return Trip(state_.floor[*cell] == local ? Face::kBottom : FreeSide(*cell), *cell);
    }
    // All else is in place, so (0,0) is empty. The local package waits there on its way from a
    // side to the bottom, and an idle trip there swaps the bottom with the home cell.
    for (const Face face : kFaces) {
      if (face != Face::kBottom && state_.load[face] == local) return Trip(face, Cell::kOrigin);
    }
    return Trip(FreeSide(Cell::kOrigin), Cell::kOrigin);
  }

  // A misplaced package, if possible at the head of a chain, whose cell needs no second trip.
  std::optional<Cell> NextToLift() const {
    std::optional<Cell> found;
    for (const Cell cell : cells_) {
      const Package package = state_.floor[cell];
      if (cell == home_ || package == Package::kNone || package == BoundFor(cell)) continue;
      if (!wanted_[cell]) return cell;
      found = cell;
    }
    return found;
  }

  // The empty face, other than the bottom, that reaches `cell` soonest.
  Face FreeSide(Cell cell) const {
    return std::ranges::min(kFaces, {}, [&](Face face) {
      const bool free = face != Face::kBottom && state_.load[face] == Package::kNone;
      return free ? Transfers::For(board_).Held(home_, face, cell) : Transfers::kNever;
    });
  }

  Plan Trip(Face face, Cell cell) const { return Exchange(board_, home_, face, cell); }

  void Play(const Plan& rolls) {
    state_.Apply(rolls);
    plan_.insert(plan_.end(), rolls.begin(), rolls.end());
  }

  Board board_;
  std::vector<Cell> cells_;
  Cell home_;
  State state_;
  PerCell<bool> wanted_{};
  Plan plan_;
};

}  // namespace

Plan Exchange(Board board, Cell die, Face face, Cell cell) {
  const Transfers& transfers = Transfers::For(board);
  Plan trip;
  // The way out may neither drop the face's content nor disturb the far cell. Making the next roll
  // three times, there, back and there, cancels such a swap and makes no new one.
  bool cancel = false;
  do {
    const Roll roll = transfers.FirstRoll(die, face, cell);
    trip.push_back(roll);
    if (cancel) trip.insert(trip.end(), {Opposite(roll), roll});
    die = Neighbour(die, roll);
    face = Rolled(face, roll);
    cancel = !cancel && (die == cell || face == Face::kBottom);
  } while (die != cell || face != Face::kBottom);
  for (auto i = std::ssize(trip); i-- > 0;) trip.push_back(Opposite(trip[i]));
  return trip;
}

Plan Construct(Board board, State state) { return Sorter(board, state).Run(); }

}  // namespace dice::planner
