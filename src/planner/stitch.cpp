#include "dice/planner/stitch.h"

#include "dice/planner/constructive.h"

namespace dice::planner {

Solution Stitch(const Instance& instance, const Budget& /*budget*/,
                const StitchOptions& /*options*/) {
  Solution solution;
  solution.Offer(Construct(instance.board, InitialState(instance)));
  return solution;
}

}  // namespace dice::planner
