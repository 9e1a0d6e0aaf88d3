// The evaluation: from one look at a node, the costs of its four children.
//
// A child's cost is the sum of the node's linear rows, weighted by the context, plus one output of
// a network with one hidden layer. Every hidden channel is applied to all eight images of the
// state, so the evaluation is symmetric and each lesson is learned once. Costs are in nats: of two
// states, the one that costs 1 less is e times as likely to lead to the beam's plan.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "dice/planner/weights.h"
#include "planner/fresh_features.h"
#include "planner/kept_features.h"

namespace dice::planner {

// Stored vectors need `alignas`: baseline code would align them to 16 bytes, and wide code to 32.
using Context = float __attribute__((vector_size(4 * kContexts)));
using FourCosts = float __attribute__((vector_size(16)));

// Describes the phase and the kind of the search by numbers near 1 in size; the first is 1.
Context ContextOf(const Layout& layout, const Node& node);

template <typename Lines>
void Prefetch(const Lines& lines) {
  Unrolled<sizeof(Lines) / 64>(
      [&](int line) { __builtin_prefetch(reinterpret_cast<const char*>(&lines) + 64 * line); });
}

// One value for each hidden lane, in registers where the processor has them wide enough.
struct Lanes {
  using Part = std::int16_t __attribute__((vector_size(64)));
  static constexpr std::int16_t kClip = 4 * Weights::kUnit - 1;
  static constexpr int kPerPart = 32;
  static constexpr int kParts = kLanes / kPerPart;

  Lanes& operator+=(const Lanes& other) {
    Unrolled<kParts>([&](int i) { parts[i] += other.parts[i]; });
    return *this;
  }
  // Half the square of each value, once clipped to 0 to 4. Squares let features multiply.
  std::array<std::int16_t, kLanes> Activated() const {
    using Unsigned = std::uint16_t __attribute__((vector_size(64)));
    const auto positive = [](const Part& x) -> Part { return x & ~(x >> 15); };
    Lanes result;
    Unrolled<kParts>([&](int i) {
      const Part above = positive(parts[i]);
      const auto half = __builtin_convertvector(above - positive(above - kClip), Unsigned) >> 1;
      result.parts[i] = __builtin_convertvector(half * half >> 6, Part);
    });
    return std::bit_cast<std::array<std::int16_t, kLanes>>(result);
  }
  // The derivative at the value that was activated to `active`.
  static float Slope(int active) {
    constexpr int kHighest = (kClip / 2) * (kClip / 2) >> 6;
    return std::sqrt(static_cast<float>(active < kHighest ? active : 0) * (2.0F / Weights::kUnit));
  }

  alignas(64) Part parts[kParts];
};

// The weights, with a copy of each for every symmetric row and lane.
struct Network {
  // Reads the groups that have weights other than zero, and those of `also`.
  explicit Network(const Weights& weights, Groups also = {});

  struct alignas(sizeof(LinearSum)) LinearRow {
    LinearSum sum;
  };
  Groups groups;
  Buffer<Lanes> hidden{kHiddenRows};
  Buffer<LinearRow> linear{kLinearRows};
  std::vector<std::int16_t> layer;  // Table::kBias, then Table::kOutput.
};

// The network in one context.
class Evaluator {
 public:
  Evaluator(const Layout& layout, const Network& network) : layout_(layout), network_(network) {}

  void SetContext(const Context& context);

  Node Root(const State& state) const {
    Summer summer{network_.groups, network_.linear.data()};
    Node node = MakeNode(layout_, state, summer);
    node.sum = summer.sum;
    return node;
  }

  void MakeChild(const Node& parent, Roll roll, Node& child) const {
    Summer summer{network_.groups, network_.linear.data(), parent.sum};
    Advance(layout_, parent, roll, child, summer);
    child.sum = summer.sum;
  }

  // By roll, whether or not the roll is legal.
  FourCosts ChildCosts(const Node& node) const {
    std::array<const Lanes*, kHiddenPerLook> rows;
    Looker looker{
        {network_.groups, network_.linear.data(), node.sum}, network_.hidden.data(), rows.data()};
    Look(layout_, node, looker);
    const std::array<std::int16_t, kLanes> active = Activate({rows.data(), looker.rows});
    using FourSums = std::int32_t __attribute__((vector_size(16)));
    FourSums outputs;
    Unrolled<4>([&](int roll) {
      std::int32_t output = 0;
      for (int lane = 0; lane < kLanes; ++lane) output += active[lane] * outputs_[roll][lane];
      outputs[roll] = output;
    });
    const Context shared = ToFloats(looker.sum) + looker.scaled;
    const auto term = [&](int roll) {
      return (shared + ToFloats(looker.previews[roll]->sum)) * context_;
    };
    return (SumEach(term(0), term(1), term(2), term(3)) / kFullGain +
            __builtin_convertvector(outputs, FourCosts) / kOutputUnit) /
           Weights::kUnit;
  }

  // The hidden layer that these rows give, in units of Weights::kUnit.
  std::array<std::int16_t, kLanes> Activate(std::span<const Lanes* const> rows) const {
    Lanes sum = bias_;
#pragma GCC unroll 3
    for (const Lanes* row : rows) sum += *row;
    return sum.Activated();
  }
  float OutputWeight(Roll roll, int lane) const {
    return static_cast<float>(outputs_[Index(roll)][lane]) / kOutputUnit;
  }

  const Layout& layout() const { return layout_; }
  const Network& network() const { return network_; }

  // Output weights count for this much, which gives them finer steps than the others.
  static constexpr float kOutputGain = 0.25F;

 private:
  static constexpr int kOutputUnit = 512;
  static_assert(kOutputUnit * kOutputGain == Weights::kUnit);

  static Context ToFloats(const LinearSum& sum) { return __builtin_convertvector(sum, Context); }

  // The sum of each vector's elements.
  static FourCosts SumEach(Context first, Context second, Context third, Context fourth) {
    const auto pairs = [](const Context& a, const Context& b) -> Context {
      return __builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14) +
             __builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
    };
    const Context halves = pairs(pairs(first, second), pairs(third, fourth));
    return __builtin_shufflevector(halves, halves, 0, 1, 2, 3) +
           __builtin_shufflevector(halves, halves, 4, 5, 6, 7);
  }

  struct Summer {
    void Add(std::size_t row) { sum += linear[row].sum; }
    void Remove(std::size_t row) { sum -= linear[row].sum; }

    template <typename List>
    void Signed(int sign, List list) {
      LinearSum part = {};
      list([&](std::size_t row) { part += linear[row].sum; });
      sum += sign * part;
    }

    Groups groups;
    const Network::LinearRow* linear;
    LinearSum sum = {};
  };

  struct Looker : Summer {
    void Scale(std::size_t row, float value) { scaled += ToFloats(linear[row].sum) * value; }
    void Hidden(std::size_t row) {
      Prefetch(hidden[row]);
      *rows++ = hidden + row;
    }
    void Preview(Roll roll, std::size_t row) { previews[Index(roll)] = linear + row; }

    const Lanes* hidden;
    const Lanes** rows;
    Context scaled = {};
    std::array<const Network::LinearRow*, 4> previews = {};
  };

  const Layout& layout_;
  const Network& network_;
  alignas(sizeof(Context)) Context context_ = {};
  Lanes bias_ = {};
  alignas(64) std::array<std::array<std::int16_t, kLanes>, 4> outputs_ = {};
};

}  // namespace dice::planner
