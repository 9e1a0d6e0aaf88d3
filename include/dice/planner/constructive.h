// A solver that cannot fail, and needs no search.
#pragma once

#include "dice/puzzle/board.h"
#include "dice/puzzle/plan.h"
#include "dice/puzzle/state.h"

namespace dice::planner {

// Rolls that deliver every package from `state`, wherever the die is and whatever it holds. They
// number at most kMaxRolls.
Plan Construct(Board board, State state);

}  // namespace dice::planner
