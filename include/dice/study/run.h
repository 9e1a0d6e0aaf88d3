// One solver's attempt at one instance, and our verdict on it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "dice/puzzle/instance.h"
#include "dice/puzzle/plan.h"
#include "dice/puzzle/replay.h"
#include "dice/study/runner.h"

namespace dice::study {

enum class Verdict : std::uint8_t { kOk, kIncomplete, kIllegal, kCrash, kTimeout };
inline constexpr std::array kVerdicts = {Verdict::kOk, Verdict::kIncomplete, Verdict::kIllegal,
                                         Verdict::kCrash, Verdict::kTimeout};

constexpr std::string_view Name(Verdict verdict) {
  return std::array{"ok", "incomplete", "illegal", "crash", "timeout"}[Index(verdict)];
}

// The circumstances of a run.
struct Setting {
  std::string dice_version;
  std::string processor;
  int cores = 0;
  int jobs = 0;  // How many runs went side by side.
};

struct Run {
  Verdict verdict = Verdict::kOk;
  std::string detail = {};  // Why the verdict is not kOk.
  Plan plan = {};           // What the solver printed, up to the first fault.
  Outcome outcome = {};     // Of replaying `plan`.
  Usage usage = {};
  std::string stdout_head = {};  // Kept only if the output has a fault, and so is more than `plan`.
  std::string stderr_tail = {};
  Setting setting = {};

  // Whether the contest would give it a score.
  bool Scored() const { return verdict == Verdict::kOk || verdict == Verdict::kIncomplete; }
};

// The cores that this process may use.
int AvailableCores();
Setting CurrentSetting(int jobs);

// Believes nothing but the replay. A crash or a time-out stands even if the plan is complete.
Run Judge(const Instance& instance, const Execution& execution);

}  // namespace dice::study
