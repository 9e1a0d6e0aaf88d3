#include "dice/study/runner.h"

#include <csignal>

#include "dice/puzzle/files.h"
#include "support/support.h"

namespace dice::study {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

class RunnerTest : public ::testing::Test {
 protected:
  Execution Shell(const std::string& script, double seconds = 30, const std::string& input = "") {
    const Launch launch{{"/bin/sh", "-c", script}, {"GREETING=a=b c"}, input, seconds};
    return runner_.Run(launch, Budget()).value();
  }

  static bool IsAlive(const std::string& pid) { return kill(std::stoi(pid), 0) == 0; }

  Runner runner_ = Runner::Start().value();
};

TEST_F(RunnerTest, PassesInputOutputAndStatus) {
  const Execution execution = Shell("cat; echo \"$GREETING\" >&2; exit 3", 30, "one\ntwo");
  EXPECT_EQ(execution.ending, Ending::kExit);
  EXPECT_EQ(execution.code, 3);
  EXPECT_EQ(execution.output, "one\ntwo");
  EXPECT_EQ(execution.stderr_tail, "a=b c\n");
}

TEST_F(RunnerTest, KeepsWhatWasPrintedBeforeASignal) {
  const Execution execution = Shell("echo R; echo dying >&2; kill -TERM $$");
  EXPECT_EQ(execution.ending, Ending::kSignal);
  EXPECT_EQ(execution.code, SIGTERM);
  EXPECT_EQ(execution.output, "R\n");
  EXPECT_EQ(execution.stderr_tail, "dying\n");
}

TEST_F(RunnerTest, TimeOutEndsGrandchildren) {
  const Execution execution = Shell("trap '' TERM; sleep 60 & echo $!; wait", 0.3);
  EXPECT_EQ(execution.ending, Ending::kTimeout);
  EXPECT_GE(execution.usage.wall_seconds, 0.3);
  EXPECT_FALSE(IsAlive(execution.output));
}

TEST_F(RunnerTest, EndsADaemonThatLeftTheSessionAndHoldsTheStreams) {
  const Execution execution = Shell("(setsid sh -c 'echo $$; exec sleep 60' &) | head -n 1");
  EXPECT_EQ(execution.ending, Ending::kExit);
  EXPECT_FALSE(IsAlive(execution.output));
}

TEST_F(RunnerTest, KeepsTheTailOfAFullStderrPipe) {
  const Execution execution = Shell("head -c 3000000 /dev/zero >&2; echo end >&2; echo R");
  EXPECT_EQ(execution.ending, Ending::kExit);
  EXPECT_EQ(execution.output, "R\n");
  EXPECT_EQ(execution.stderr_tail.size(), kStderrTailBytes);
  EXPECT_THAT(execution.stderr_tail, EndsWith("end\n"));
}

TEST_F(RunnerTest, TakesOutputLargerThanAPipe) {
  const Execution execution = Shell("head -c 1000000 /dev/zero");
  EXPECT_EQ(execution.ending, Ending::kExit);
  EXPECT_EQ(execution.output.size(), 1'000'000);
}

TEST_F(RunnerTest, CapsEndlessOutput) {
  const Execution execution = Shell("yes");
  EXPECT_EQ(execution.ending, Ending::kEndlessOutput);
  EXPECT_LT(execution.output.size(), kMaxFileBytes + kMebibyte);
}

TEST_F(RunnerTest, TimesOutEndlessStderrAndClosedStreams) {
  EXPECT_EQ(Shell("yes >&2", 0.05).ending, Ending::kTimeout);
  EXPECT_EQ(Shell("exec sleep 60 >&- 2>&-", 0.05).ending, Ending::kTimeout);
}

TEST_F(RunnerTest, ProgramNeedNotReadItsInput) {
  EXPECT_EQ(Shell("echo R", 30, std::string(kMebibyte, 'x')).output, "R\n");
}

TEST_F(RunnerTest, MissingProgramExitsWith127) {
  const Execution execution = runner_.Run({{"/no/such program"}}, Budget()).value();
  EXPECT_EQ(execution.code, 127);
  EXPECT_THAT(execution.stderr_tail, HasSubstr("/no/such program: No such file"));
}

TEST_F(RunnerTest, BadRunLeavesNothingToTheNext) {
  for (const char* const bad : {"yes", "yes >&2 & yes &", "kill -KILL 0", "kill -STOP $$"}) {
    Shell(bad, 0.1);
    const Execution next = Shell("cat", 30, "clean");
    EXPECT_EQ(next.ending, Ending::kExit) << bad;
    EXPECT_EQ(next.code, 0) << bad;
    EXPECT_EQ(next.output + next.stderr_tail, "clean") << bad;
  }
}

TEST_F(RunnerTest, PeakMemoryIsTheProgramsAndNotTheCallers) {
  constexpr std::int64_t kBlock = 64 * kMebibyte;
  const std::int64_t idle = Shell("true").usage.peak_memory_bytes;
  const Usage large = Shell("dd if=/dev/zero of=/dev/null bs=64M count=1; true").usage;
  EXPECT_GT(large.peak_memory_bytes, kBlock);
  EXPECT_GT(large.cpu_seconds, 0);
  const std::string ballast(2 * kBlock, 'x');
  EXPECT_LT(Shell("true").usage.peak_memory_bytes, idle + kBlock / 4) << ballast.back();
}

TEST_F(RunnerTest, InterruptCancelsTheRun) {
  const auto result = runner_.Run({{"/bin/sleep", "60"}}, Budget().InterruptedAfter(1));
  EXPECT_TRUE(absl::IsCancelled(result.status()));
}

}  // namespace
}  // namespace dice::study
