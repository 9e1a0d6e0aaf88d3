#include "dice/study/run.h"

#include <sched.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "dice/puzzle/files.h"
#include "dice/puzzle/text.h"
#include "dice/puzzle/version.h"

namespace dice::study {
namespace {

constexpr std::size_t kStdoutHeadBytes = 4096;

std::string ProcessorName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (!line.starts_with("model name")) continue;
    return std::string(absl::StripAsciiWhitespace(line.substr(line.find(':') + 1)));
  }
  return "unknown processor";
}

// The ending and the last line of standard error, which most often names the cause.
std::string CrashDetail(const Execution& execution) {
  constexpr std::size_t kMaxQuote = 200;
  std::string ending =
      execution.ending == Ending::kSignal
          ? absl::StrFormat("signal %d (%s)", execution.code, strsignal(execution.code))
          : absl::StrCat("exit status ", execution.code);
  const absl::string_view tail = absl::StripAsciiWhitespace(execution.stderr_tail);
  if (tail.empty()) return ending;
  return absl::StrCat(ending, ": ", tail.substr(tail.rfind('\n') + 1, kMaxQuote));
}

}  // namespace

int AvailableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

Setting CurrentSetting(int jobs) {
  return {std::string(Version()), ProcessorName(), AvailableCores(), jobs};
}

Run Judge(const Instance& instance, const Execution& execution) {
  Run run{.usage = execution.usage, .stderr_tail = execution.stderr_tail};
  absl::StatusOr<ParsedPlan> parsed = ParsePlan(execution.output, instance.board, "output");
  const absl::Status fault = parsed.ok() ? parsed->fault : parsed.status();
  if (parsed.ok()) run.plan = std::move(parsed->plan);
  if (!fault.ok()) run.stdout_head = execution.output.substr(0, kStdoutHeadBytes);
  run.outcome = Replay(instance, run.plan).value();

  const auto fail = [&run](Verdict verdict, std::string detail) {
    run.verdict = verdict;
    run.detail = std::move(detail);
  };
  if (execution.ending == Ending::kEndlessOutput) {
    fail(Verdict::kIllegal,
         absl::StrCat("more than ", kMaxFileBytes / kMebibyte, " MiB of output"));
  } else if (execution.ending == Ending::kTimeout) {
    fail(Verdict::kTimeout, absl::StrFormat("killed after %.2f s", run.usage.wall_seconds));
  } else if (execution.ending == Ending::kSignal || execution.code != 0) {
    fail(Verdict::kCrash, CrashDetail(execution));
  } else if (!fault.ok()) {
    fail(Verdict::kIllegal, std::string(fault.message()));
  } else if (run.outcome.undelivered > 0) {
    fail(Verdict::kIncomplete, absl::StrCat(run.outcome.undelivered, " of ", instance.jobs.size(),
                                            " packages not delivered"));
  }
  return run;
}

}  // namespace dice::study
