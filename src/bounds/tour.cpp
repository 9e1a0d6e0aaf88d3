#include "dice/bounds/tour.h"

#include <algorithm>
#include <bit>

#include "dice/puzzle/simd.h"

namespace dice::bounds {
namespace {

using Lanes = Tour::Lanes;
using Mask = signed char __attribute__((vector_size(sizeof(Lanes))));

// Table entries are capped here, which leaves room in a byte for one more leg and a carry.
constexpr int kLongestTour = 180;
// An ordering that is not refuted within this many steps is taken to fit.
constexpr int kMaxOrderingSteps = 1000;
constexpr int kWorkPerState = 60;
constexpr int kWorkPerStep = 12;

constexpr auto kPowersOfThree = [] {
  std::array<std::uint32_t, Tour::kMaxMembers + 1> powers = {1};
  for (int i = 1; i <= Tour::kMaxMembers; ++i) powers[i] = 3 * powers[i - 1];
  return powers;
}();

constexpr Lanes kLaneNumbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

Lanes Splat(int value) { return Lanes{} + static_cast<std::uint8_t>(value); }
Lanes Least(Lanes a, Lanes b) { return a < b ? a : b; }
Lanes Most(Lanes a, Lanes b) { return a < b ? b : a; }
Lanes Apart(Lanes a, Lanes b) { return Most(a, b) - Least(a, b); }

Lanes Distances(Lanes rows, Lanes columns, int row, int column) {
  return Apart(rows, Splat(row)) + Apart(columns, Splat(column));
}

// One bit for each lane of a comparison.
std::uint32_t Bits(Mask mask) {
#ifdef __SSE2__
  return __builtin_ia32_pmovmskb128(std::bit_cast<char __attribute__((vector_size(16)))>(mask));
#else
  std::uint32_t bits = 0;
  for (int lane = 0; lane < Tour::kMaxMembers; ++lane) bits |= (mask[lane] & 1U) << lane;
  return bits;
#endif
}

}  // namespace

// Decides whether one state's events can be put in an order that takes at most `limit` rolls.
class Tour::Ordering {
 public:
  Ordering(const Tour& tour, Cell die, const Place* places) : tour_(tour) {
    // No branch here depends on a package, since none could be predicted.
    std::array<std::uint16_t, kMaxMembers> indices{};
    std::array<std::uint8_t, kMaxMembers> transfers{};
    std::uint32_t stage = 0;
    for (int lane = 0; const Member& member : tour.members_) {
      const Place place = places[member.errand];
      const int held = place.index() / kMaxCells;
      const auto from = static_cast<Cell>(place.index() + held * (Index(die) - place.index()));
      const auto face = static_cast<Face>(held * (place.index() - kMaxCells));
      indices[lane] = place.index();
      transfers[lane] = tour.transfers_.Held(from, face, member.drop);
      stage += kPowersOfThree[lane++] *
               (int{place != member.pick_up} + int{place == member.places.goal});
    }
    const auto where = std::bit_cast<PlaceLanes>(indices);
    const auto narrow = [](auto wide) { return __builtin_convertvector(wide, Lanes); };
    const auto is = [&](const PlaceLanes& other) {
      return (narrow(where ^ other) | narrow((where ^ other) >> 8)) == 0;
    };
    const auto pending = ~is(tour.goals_);
    const auto lying = pending & (narrow(where >> 8) == 0);
    const auto strays = lying & ~is(tour.pick_ups_);
    root_.rows = lying ? narrow(where) >> 4 : tour.drop_rows_;
    root_.columns = lying ? narrow(where) & 15 : tour.drop_columns_;
    const Lanes away = Distances(root_.rows, root_.columns, Row(die), Column(die));
    const Lanes entry = away == 0 ? Splat(2) : away;
    const Lanes direct =
        Apart(root_.rows, tour.drop_rows_) + Apart(root_.columns, tour.drop_columns_);
    const auto to_cell = narrow(tour.goals_ >> 8) == 0;
    carries_ = to_cell ? std::bit_cast<Lanes>(transfers) : direct;
    root_.times = to_cell & ~lying ? carries_ : entry;
    root_.detours = strays ? carries_ : Lanes{};
    root_.stage = stage;
    root_.pending = Bits(pending);
    root_.lying = Bits(lying);
    root_.strays = Bits(strays);
    root_.waiting = Bits(root_.times != away);
  }

  // The table's own bound.
  int Floor() const {
    const Lanes rest = tour_.rest_[root_.stage];
    int least = root_.pending == 0 ? 0 : kLongestTour;
    for (std::uint32_t lanes = root_.pending; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      least = std::min(least, root_.times[lane] + root_.detours[lane] + rest[lane]);
    }
    return least;
  }

  bool Fits(int limit, std::int64_t& steps) const {
    if (limit < 0 || limit >= kLongestTour || root_.pending == 0) return limit >= 0;
    const Lanes limits = Splat(limit);
    std::array<Agenda, 2 * kMaxMembers + 1> path;
    std::array<std::uint32_t, 2 * kMaxMembers + 1> untried;
    Tried tried;
    int depth = 0;
    Agenda agenda = root_;
    for (const std::int64_t last = steps + kMaxOrderingSteps; steps < last; ++steps) {
      const std::uint32_t options = Options(agenda, limits);
      if (options != 0 && !tried.Covers(agenda)) {
        // With no stray and no carry to wait for, the table has the last word.
        if ((agenda.strays | (agenda.waiting & agenda.pending)) == 0) return true;
        path[depth] = agenda;
        untried[depth++] = options;
      }
      if (depth == 0) return false;
      const Agenda& parent = path[depth - 1];
      const std::uint32_t lanes = untried[depth - 1];
      const int lane =
          std::countr_zero((lanes & parent.strays) != 0 ? lanes & parent.strays : lanes);
      agenda = After(parent, lane);
      if (agenda.pending == 0) return true;
      untried[depth - 1] = lanes & ~(1U << lane);
      depth -= untried[depth - 1] == 0 ? 1 : 0;
    }
    return true;
  }

 private:
  // The events that are left. Lanes and bits are by member.
  struct Agenda {
    Lanes rows;  // The cell of its next event.
    Lanes columns;
    Lanes times;    // When that event happens, if it comes next.
    Lanes detours;  // A stray's carry, which lies between that event and the table's.
    std::uint32_t stage;
    std::uint32_t pending;
    std::uint32_t lying;
    std::uint32_t strays;   // Lying, but not on their start. The table counts them as picked up.
    std::uint32_t waiting;  // Not ready by the time that the die could be there.
  };

  // Many orders lead to the same events left. One that is no earlier for any of them is no better.
  class Tried {
   public:
    bool Covers(const Agenda& agenda) {
      const std::uint64_t key = std::uint64_t{agenda.stage} << kMaxMembers | agenda.strays;
      const std::size_t slot = key * 0x9E3779B97F4A7C15 >> 58;
      if ((used_ >> slot & 1) != 0 && keys_[slot] == key &&
          (Bits(Most(times_[slot], agenda.times) != agenda.times) & agenda.pending) == 0) {
        return true;
      }
      used_ |= std::uint64_t{1} << slot;
      keys_[slot] = key;
      times_[slot] = agenda.times;
      return false;
    }

   private:
    std::uint64_t used_ = 0;
    std::array<std::uint64_t, 64> keys_;
    std::array<Lanes, 64> times_;
  };

  // The members whose event may come next.
  std::uint32_t Options(const Agenda& agenda, Lanes limits) const {
    const Lanes tabled = agenda.times + agenda.detours;
    const std::uint32_t late = Bits(Most(tabled, limits) != limits) & agenda.pending;
    const Lanes spare = limits - tabled;
    const std::uint32_t first =
        Bits(Most(tour_.rest_[agenda.stage], spare) == spare) & agenda.pending;
    return (late == 0 && first != 0) ? first | agenda.strays : 0;
  }

  Agenda After(const Agenda& before, int lane) const {
    const std::uint32_t bit = 1U << lane;
    const auto chosen = kLaneNumbers == Splat(lane);
    Agenda after;
    after.rows = chosen ? tour_.drop_rows_ : before.rows;
    after.columns = chosen ? tour_.drop_columns_ : before.columns;
    after.detours = chosen ? Lanes{} : before.detours;
    const Lanes reached =
        Splat(before.times[lane]) +
        Distances(after.rows, after.columns, before.rows[lane], before.columns[lane]);
    after.times = Most(reached, chosen ? before.times + carries_ : before.times);
    after.stage = before.stage + kPowersOfThree[lane] * (~before.strays >> lane & 1);
    after.pending = before.pending & (before.lying | ~bit);
    after.lying = before.lying & ~bit;
    after.strays = before.strays & ~bit;
    after.waiting = Bits(after.times != reached);
    return after;
  }

  const Tour& tour_;
  Agenda root_;
  Lanes carries_;
};

// Farthest first: a member adds most where the die need not otherwise go.
std::vector<int> Tour::Candidates(const Target& target, Cell die) {
  struct Candidate {
    int errand;
    std::array<Cell, 2> cells;
    std::array<int, 2> gaps;  // From each cell to the nearest that is visited already.
  };
  std::vector<Candidate> left;
  for (int errand = 0; errand < std::ssize(target.errands); ++errand) {
    const auto [start, goal] = target.errands[errand];
    if (goal.held() && !target.end) continue;
    const Cell from = start.held() ? die : start.cell();
    const Cell to = goal.held() ? target.end.value_or(die) : goal.cell();
    const int unmoved = start == goal ? -4 * kMaxSize : 0;
    left.push_back({errand, {from, to}, {Distance(die, from) + unmoved, Distance(die, to)}});
  }
  std::vector<int> order;
  while (!left.empty() && std::ssize(order) < kMaxMembers) {
    const auto farthest = std::ranges::max_element(
        left, {}, [](const Candidate& candidate) { return candidate.gaps[0] + candidate.gaps[1]; });
    const Candidate chosen = *farthest;
    left.erase(farthest);
    order.push_back(chosen.errand);
    for (Candidate& other : left) {
      for (int i = 0; i < 2; ++i) {
        other.gaps[i] = std::min({other.gaps[i], Distance(other.cells[i], chosen.cells[0]),
                                  Distance(other.cells[i], chosen.cells[1])});
      }
    }
  }
  return order;
}

double Tour::Bytes(int members) { return double{sizeof(Lanes)} * kPowersOfThree[members]; }

Tour::Tour(const Target& target, std::span<const int> members)
    : transfers_(Transfers::For(target.board)),
      end_(target.end),
      rest_(kPowersOfThree[members.size()]) {
  for (const int errand : members) {
    const Place goal = target.errands[errand].goal;
    const Cell drop = goal.held() ? end_.value_or(Cell::kOrigin) : goal.cell();
    drop_rows_[members_.size()] = Row(drop);
    drop_columns_[members_.size()] = Column(drop);
    const Place start = target.errands[errand].start;
    const Place pick_up = start.held() || start == goal ? Place::FromIndex(kPlaces) : start;
    goals_[members_.size()] = goal.index();
    pick_ups_[members_.size()] = pick_up.index();
    members_.push_back({errand, target.errands[errand], pick_up, drop});
  }
}

std::unique_ptr<Tour> Tour::Build(const Target& target, std::span<const int> members,
                                  const Budget& budget) {
  std::unique_ptr<Tour> tour(new Tour(target, members));
  return tour->Fill(budget) ? std::move(tour) : nullptr;
}

int Tour::Carry(const Member& member, Cell from) const {
  return member.places.goal.held() ? Distance(from, member.drop)
                                   : transfers_.Lying(from, member.drop);
}

bool Tour::Fill(const Budget& budget) {
  const int count = std::ssize(members_);
  // Event 0 of a member is its pick-up and event 1 its drop.
  const auto cell = [&](int lane, int event) {
    const Member& member = members_[lane];
    return event == 1 || member.places.start.held() ? member.drop : member.places.start.cell();
  };
  using ByEvent = std::array<Lanes, 2>;
  std::array<std::array<ByEvent, 2>, kMaxMembers> legs_to{};
  ByEvent finish{};
  for (int from = 0; from < count; ++from) {
    for (const int event : {0, 1}) {
      for (int to = 0; to < count; ++to) {
        for (const int next : {0, 1}) {
          legs_to[to][next][event][from] = Distance(cell(from, event), cell(to, next));
        }
      }
      if (end_) finish[event][from] = Distance(cell(from, event), *end_);
    }
    legs_to[from][1][0][from] = Carry(members_[from], cell(from, 0));
  }

  // The slots of delivered members are never written, nor used.
  std::array<std::uint8_t, kMaxMembers + 1> digits{};
  digits.fill(2);
  std::uint32_t pending = 0;
  std::uint32_t started = (1U << count) - 1;
  for (std::uint32_t stage = kPowersOfThree[count] - 1; stage > 0; --stage) {
    if (stage % (1 << 14) == 0 && budget.Poll()) return false;
    ByEvent rest = pending == 0 ? finish : ByEvent{Splat(kLongestTour), Splat(kLongestTour)};
    for (std::uint32_t lanes = pending; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const Lanes then = Splat(rest_[stage][lane]);
      const ByEvent& legs = legs_to[lane][digits[lane]];
      rest = {Least(rest[0], legs[0] + then), Least(rest[1], legs[1] + then)};
    }
    for (std::uint32_t lanes = started; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      rest_[stage - kPowersOfThree[lane]][lane] = rest[digits[lane] - 1][lane];
    }
    const int lowest = std::countr_zero(started);
    std::fill_n(digits.begin(), lowest, 2);
    const std::uint32_t below = (1U << lowest) - 1;
    pending = (pending & ~below) | 1U << lowest;
    started |= below;
    if (--digits[lowest] == 0) started &= ~(1U << lowest);
  }
  return true;
}

int Tour::Estimate(Cell die, const Place* places) const {
  Ordering ordering(*this, die, places);
  int rolls = ordering.Floor();
  std::int64_t steps = 0;
  while (!ordering.Fits(rolls, steps)) ++rolls;
  return rolls;
}

DICE_VECTORISED bool Tour::Fits(Cell die, const Place* places, int limit,
                                std::int64_t& steps) const {
  std::int64_t taken = 0;
  const bool fits = Ordering(*this, die, places).Fits(limit, taken);
  steps += taken;
  return fits;
}

std::span<std::uint32_t> Tour::Sift(StateRows states, std::span<std::uint32_t> rows, int limit,
                                    std::int64_t& work) const {
  std::int64_t steps = 0;
  const auto kept =
      KeepIf(rows, [&](std::uint32_t row) { return Fits(states.die, states[row], limit, steps); });
  work += kWorkPerState * std::ssize(rows) + kWorkPerStep * steps;
  return kept;
}

}  // namespace dice::bounds
