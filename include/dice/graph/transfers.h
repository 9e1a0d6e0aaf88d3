// The exact cost of delivering one package on an otherwise empty board, from any cell and face.
//
// A package whose face lands short of its destination is dropped there. Fetching it again takes
// two rolls, out and back, and puts it on the bottom face. Other packages cannot shorten a
// transfer, so each cost is also a lower bound on a crowded board.
#pragma once

#include <cstdint>
#include <vector>

#include "dice/puzzle/board.h"
#include "dice/puzzle/die.h"
#include "dice/puzzle/plan.h"

namespace dice {

// The rolls that the die needs to land on `cell`: two if it stands there.
constexpr int RollsToEnter(Cell die, Cell cell) { return die == cell ? 2 : Distance(die, cell); }

// A shortest walk of at least one roll that ends on `cell`; it has RollsToEnter rolls.
Plan WalkOnto(Board board, Cell die, Cell cell);

class Transfers {
 public:
  // The cost on the three faces that never touch a board of size 2. No plan can load them.
  static constexpr int kNever = 255;

  explicit Transfers(Board board);

  // The table for `board`, built on first use and shared between threads.
  static const Transfers& For(Board board);

  // The fewest rolls that deliver a package held on `face` of a die on `die`.
  int Held(Cell die, Face face, Cell destination) const {
    return costs_[Index(destination)][die][face];
  }
  // The same from the moment when a package lying on `cell` is picked up; 0 if it is delivered.
  int Lying(Cell cell, Cell destination) const {
    return cell == destination ? 0 : Held(cell, Face::kBottom, destination);
  }
  // The first roll of an optimal transfer.
  Roll FirstRoll(Cell die, Face face, Cell destination) const;
  // Rolls that attain Held(die, face, destination); none if that is kNever.
  Plan Moves(Cell die, Face face, Cell destination) const;

  Board board() const { return board_; }

 private:
  // The fewest rolls that deliver the package when `roll` comes first.
  int Via(Roll roll, Cell die, Face face, Cell destination) const;

  Board board_;
  std::vector<PerCell<PerFace<std::uint8_t>>> costs_;  // By destination.
};

}  // namespace dice
