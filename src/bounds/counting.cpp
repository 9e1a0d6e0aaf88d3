// Fix the starts and the order of drawing. A plan solves just one assignment of destinations, so
// distinct assignments have distinct first shortest plans. Let W(T) count the words of up to T
// rolls that could be such a plan, and give an assignment of probability p the bound
// min {T : p W(T) > 2^-c}. Take the assignments whose bound is too high in the order of their
// plans' lengths. The k-th has k <= W(T) for its optimum T, and so p <= 2^-c / k. Their total is at
// most 2^-c H(n), for the harmonic number of all n assignments, and c is chosen to pay for that.
//
// A first shortest plan stays on the board, and has no part that a shorter word, or an earlier one
// of its length, could replace with the same effect on every cell and face.
#include "dice/bounds/counting.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "dice/puzzle/plan.h"
#include "dice/puzzle/state.h"

namespace dice::bounds {
namespace {

constexpr std::size_t kLongestReplaceable = 6;

struct WordEffect {
  std::string contents;  // Of every cell and face, and the die's cell.
  PerRoll<int> reach{};  // How far the die strays each way.

  bool Within(const WordEffect& other) const {
    return std::ranges::equal(reach, other.reach, std::less_equal());
  }
};

WordEffect EffectOf(const Plan& word) {
  constexpr Cell kCentre = CellAt(kMaxSize / 2, kMaxSize / 2);
  State state{.die = kCentre};
  // Labels repeat only between the faces and the top row, which is out of reach.
  for (int i = 0; i < kMaxCells; ++i) state.floor.data()[i] = static_cast<Package>(i);
  for (const Face face : kFaces) state.load[face] = static_cast<Package>(face);
  WordEffect effect;
  for (const Roll roll : word) {
    state.Apply(roll);
    effect.reach[roll] =
        std::max(effect.reach[roll], RowStep(roll) * (Row(state.die) - Row(kCentre)) +
                                         ColumnStep(roll) * (Column(state.die) - Column(kCentre)));
  }
  effect.contents.assign(reinterpret_cast<const char*>(&state), sizeof state);
  return effect;
}

// The words with no replaceable part of up to kLongestReplaceable rolls, as an automaton on their
// latest rolls. State 0 is the empty word, and -1 refuses.
std::vector<PerRoll<int>> IrreplaceableWords() {
  std::vector<Plan> words = {{}};
  absl::flat_hash_map<Plan, int> states = {{{}, 0}};
  absl::flat_hash_map<std::string, std::vector<WordEffect>> earlier;
  earlier[EffectOf({}).contents].push_back(EffectOf({}));
  std::vector<PerRoll<int>> next;
  for (std::size_t state = 0; state < words.size(); ++state) {
    next.push_back({{-1, -1, -1, -1}});
    for (const Roll roll : kRolls) {
      Plan word = words[state];
      word.push_back(roll);
      const auto suffix = states.find(Plan(word.begin() + 1, word.end()));
      if (suffix == states.end()) continue;
      const WordEffect effect = EffectOf(word);
      std::vector<WordEffect>& rivals = earlier[effect.contents];
      // A rival that strays further might leave the board.
      if (std::ranges::any_of(rivals, [&](const auto& rival) { return rival.Within(effect); })) {
        continue;
      }
      rivals.push_back(effect);
      if (word.size() == kLongestReplaceable) {
        next[state][roll] = suffix->second;
      } else {
        next[state][roll] = states[word] = static_cast<int>(words.size());
        words.push_back(word);
      }
    }
  }
  return next;
}

// The least T for which more than 2^bits such words of up to T rolls stay on the board.
int RollsToOutnumber(Board board, double bits) {
  static const std::vector<PerRoll<int>> kNext = IrreplaceableWords();
  // By state and last cell, as fractions of the running total.
  std::vector<PerCell<double>> counts(kNext.size());
  std::vector<PerCell<double>> longer(kNext.size());
  counts[0][Cell::kOrigin] = 1;
  PerRoll<PerCell<double>> legal{};
  for (const Cell cell : board.Cells()) {
    for (const Roll roll : kRolls) legal[roll][cell] = board.CanRoll(cell, roll) ? 1 : 0;
  }
  int rolls = 0;
  for (double scale = 1; bits >= 0 && rolls < kMaxRolls; ++rolls) {
    std::ranges::fill(longer, PerCell<double>{});
    for (std::size_t state = 0; state < kNext.size(); ++state) {
      for (const Roll roll : kRolls) {
        if (kNext[state][roll] < 0) continue;
        const int shift = RowStep(roll) * kMaxSize + ColumnStep(roll);
        const double* const from = counts[state].data();
        double* const to = longer[kNext[state][roll]].data();
        for (int i = std::max(0, -shift); i < board.size * kMaxSize - std::max(0, shift); ++i) {
          to[i + shift] += from[i] * legal[roll].data()[i] * scale;
        }
      }
    }
    counts.swap(longer);
    double growth = 1;
    for (const PerCell<double>& row : counts) growth += std::reduce(row.begin(), row.end());
    bits -= std::log2(growth);
    scale = 1 / growth;
  }
  return rolls;
}

}  // namespace

StatisticalBound CountingBound(const Generated& generated, int confidence_bits) {
  // There are fewer than (cells)^(packages) assignments, and H(n) <= 1 + ln n.
  const Instance& instance = generated.instance;
  const double harmonic = 1 + 2.0 * instance.jobs.size() * std::log(instance.board.size);
  const double bits = generated.surprisal_bits - confidence_bits - std::log2(harmonic);
  return {RollsToOutnumber(instance.board, bits), std::ldexp(1, -confidence_bits)};
}

}  // namespace dice::bounds
