// The search heuristics of bounds/, against optima that only subproblems can give.

#include <fstream>
#include <numeric>

#include "dice/bounds/direct_estimator.h"
#include "dice/bounds/pattern_database.h"
#include "dice/bounds/tour.h"
#include "dice/exact/solve.h"
#include "exact/fixtures.h"
#include "exact/space.h"

namespace dice::exact {
namespace {

// The same goals, one random roll later.
Subproblem AfterOneRoll(Random& random, Subproblem subproblem) {
  const Roll roll = testing::RandomWalk(random, subproblem.board, subproblem.die, 1).front();
  subproblem.die = Neighbour(subproblem.die, roll);
  for (Errand& errand : subproblem.errands) errand.start = errand.start.After(roll, subproblem.die);
  return subproblem;
}

// Also checks that the fast path draws the line at the same value.
int EstimateAtStart(const bounds::Estimator& estimator, const Subproblem& subproblem) {
  const Space space(subproblem);
  const int estimate = estimator.Estimate(space.die(), space.start());
  const bounds::StateRows states = {space.die(), space.start(), space.stride()};
  std::array<std::uint32_t, 1> row = {0};
  std::int64_t work = 0;
  RC_ASSERT(estimator.Sift(states, row, estimate, work).size() == 1U);
  RC_ASSERT(estimator.Sift(states, row, estimate - 1, work).empty());
  return estimate;
}

int DirectOptimum(const Subproblem& subproblem) {
  return Solve(subproblem, Budget(), {Method::Named("layered", "direct").value()}).lower_bound;
}

TEST(Estimators, AreAdmissibleAndAllButTheTourConsistent) {
  testing::ForAll(400, [](Random& random) {
    Subproblem subproblem = RandomSubproblem(random, 5, 3);
    if (subproblem.errands.empty()) return;
    const Space space(subproblem);
    bounds::Pattern mixed = {{0}, std::vector<int>(space.errands() - 1)};
    std::iota(mixed.toured.begin(), mixed.toured.end(), 1);
    const bounds::DirectEstimator direct(space.target());
    const auto database = bounds::PatternDatabase::Build(space.target(), mixed, Budget());
    const auto tour = bounds::Tour::Build(
        space.target(), bounds::Tour::Candidates(space.target(), space.die()), Budget());
    for (int step = 0; step < 12; ++step) {
      const int optimum = DirectOptimum(subproblem);
      const Subproblem next = AfterOneRoll(random, subproblem);
      RC_ASSERT(EstimateAtStart(*tour, subproblem) <= optimum);
      for (const auto* const one : std::array<const bounds::Estimator*, 2>{&direct, &*database}) {
        RC_ASSERT(EstimateAtStart(*one, subproblem) <= optimum);
        RC_ASSERT(EstimateAtStart(*one, subproblem) <= 1 + EstimateAtStart(*one, next));
      }
      subproblem = next;
    }
  });
}

TEST(PatternDatabase, IsExactWhenItTracksEveryPackage) {
  testing::ForAll(80, [](Random& random) {
    Subproblem subproblem = RandomSubproblem(random, 3, 4);
    if (subproblem.errands.empty()) return;
    const Space space(subproblem);
    bounds::Pattern all = {std::vector<int>(space.errands())};
    std::iota(all.tracked.begin(), all.tracked.end(), 0);
    const auto database = bounds::PatternDatabase::Build(space.target(), all, Budget());
    for (int step = 0; step < 4; ++step, subproblem = AfterOneRoll(random, subproblem)) {
      RC_ASSERT(EstimateAtStart(*database, subproblem) == DirectOptimum(subproblem));
    }
  });
}

// An optimal plan leaves no slack for a bound to hide an error in.
void ExpectTourWithin(const Subproblem& subproblem, const Plan& optimal) {
  const Space space(subproblem);
  const auto tour = bounds::Tour::Build(
      space.target(), bounds::Tour::Candidates(space.target(), space.die()), Budget());
  std::vector<Place> row(space.start(), space.start() + space.stride());
  Cell die = space.die();
  for (int left = std::ssize(optimal); const Roll roll : optimal) {
    ASSERT_LE(tour->Estimate(die, row.data()), left--) << ToString(optimal);
    die = Neighbour(die, roll);
    Move(roll, die).Apply(row.data(), row.size(), row.data());
  }
}

TEST(Tour, StaysBelowTheRestOfEveryPlanOfTheLadder) {
  std::ifstream optima(testing::DataPath("ladder/optima.tsv"));
  std::string line;
  int plans = 0;
  for (std::getline(optima, line); std::getline(optima, line); ++plans) {
    ExpectTourWithin(Whole(Ladder(line.substr(0, line.find('\t')))),
                     testing::PlanOf(line.substr(line.rfind('\t') + 1)));
  }
  EXPECT_EQ(plans, 85);
}

TEST(Tour, StaysBelowTheRestOfAWindowAmongBystanders) {
  Random random(1);
  for (int i = 0; i < 150; ++i) {
    const Instance instance = testing::RandomInstance(random, 6, 30);
    const State from = Walked(random, instance.board, InitialState(instance), 20);
    Subproblem window = Window(instance.board, from, Walked(random, instance.board, from, 12));
    if (i % 3 == 0) window.end.reset();
    const Options options{Method::Named("layered", "direct").value()};
    ExpectTourWithin(window, *Solve(window, Budget(), options).plan);
  }
}

TEST(Estimators, StopBuildingWhenTheBudgetSays) {
  const Space space(Whole(Ladder("n16_m11_s1.5_0")));
  const Budget spent = Budget().InterruptedAfter(1);
  EXPECT_EQ(bounds::PatternDatabase::Build(space.target(), {{0}, {1, 2, 3, 4}}, spent), nullptr);
  const std::vector<int> members = bounds::Tour::Candidates(space.target(), space.die());
  EXPECT_EQ(bounds::Tour::Build(space.target(), members, spent), nullptr);
}

}  // namespace
}  // namespace dice::exact
