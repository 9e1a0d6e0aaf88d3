// IDA*: depth-first rounds, each bounded by the least f that the one before it cut off. It needs
// admissibility alone, and no memory but the tables'. Of the duplicates it sees only short cycles.

#include <algorithm>

#include "exact/search.h"

namespace dice::exact {
namespace {

class IdaStar {
 public:
  explicit IdaStar(Search& search) : search_(search), space_(search.space()) {}

  void Run() {
    while (search_.Invest(search_.work(), 0) && search_.BetweenRounds()) {
      threshold_ = search_.lower_bound();
      next_threshold_ = kMaxRolls + 1;
      rows_.resize((threshold_ + 2) * space_.stride());
      cells_.assign(threshold_ + 2, space_.die());
      space_.Copy(space_.start(), RowAt(0));
      if (Visit(0)) search_.Prove(next_threshold_);
    }
  }

 private:
  Place* RowAt(int depth) { return &rows_[depth * space_.stride()]; }

  bool Repeats(int depth, int back) {
    return depth >= back && cells_[depth] == cells_[depth - back] &&
           space_.Equal(RowAt(depth), RowAt(depth - back));
  }

  // False if the search is over.
  bool Visit(int depth) {
    const Cell die = cells_[depth];
    if (Repeats(depth, 2) || Repeats(depth, 4)) return true;
    const int f = depth + search_.guide().Estimate(die, RowAt(depth), threshold_ - depth);
    if (f > threshold_) {
      next_threshold_ = std::min(next_threshold_, f);
      return true;
    }
    if (space_.IsGoal(die, RowAt(depth))) {
      search_.Offer(plan_);
      return false;
    }
    if (!search_.StepAndInvest(0)) return false;
    for (const Roll roll : kRolls) {
      if (!space_.board().CanRoll(die, roll)) continue;
      cells_[depth + 1] = Neighbour(die, roll);
      Move(roll, cells_[depth + 1]).Apply(RowAt(depth), space_.stride(), RowAt(depth + 1));
      ++search_.counters().generated;
      plan_.push_back(roll);
      if (!Visit(depth + 1)) return false;
      plan_.pop_back();
    }
    return true;
  }

  Search& search_;
  const Space& space_;
  int threshold_ = 0;
  int next_threshold_ = 0;
  std::vector<Place> rows_;  // The states on the present path, by depth.
  std::vector<Cell> cells_;
  Plan plan_;
};

}  // namespace

void SearchIdaStar(Search& search) { IdaStar(search).Run(); }

}  // namespace dice::exact
