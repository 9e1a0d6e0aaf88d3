#include "absl/strings/str_format.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/terminal.h"
#include "dice/heuristics/registry.h"
#include "dice/puzzle/files.h"
#include "dice/puzzle/replay.h"
#include "dice/puzzle/status_macros.h"

namespace dice::cli {
namespace {

constexpr double kDefaultSeconds = 1.9;

class SolveCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Text("file", instance_path_, "The instance; - for standard input");
    arguments.Text("-o,--output", output_path_, "Where to write the plan; - for standard output");
    arguments.Number("--seconds", seconds_, 0, 1e9,
                     "Time limit (default: 1.9, or none with --width)");
    arguments.Number("--width", options_.stitch.width, 1, 1e8, "Beam width, for a repeatable plan");
    arguments.Number("--threads", options_.stitch.threads, 1, 256, "Threads for stitch");
    arguments.Number("--memory", memory_mib_, 16, 1 << 24, "Memory limit in MiB");
    arguments.Text("--solver", solver_, "stitch, greedy, tour or priced");
    arguments.Number("--seed", options_.seed, 0, 0x1p64, "Seed of the solver's random choices");
    arguments.Texts("--without", options_.without, "Switch a stage of the solver off");
    arguments.Texts("--with", options_.with, "Switch a stage of the solver on");
    arguments.Flag("--json", json_, "Print one JSON object instead of the plan");
    arguments.Example("dice solve in/0000.txt --seconds 10 -o out/0000.txt");
  }

  absl::StatusOr<Exit> Run() override {
    DICE_ASSIGN_OR_RETURN(const Instance instance, ReadInstance(instance_path_));
    const Budget budget = InterruptibleBudget(
        seconds_.value_or(options_.stitch.width ? kForever : kDefaultSeconds), memory_mib_);
    DICE_ASSIGN_OR_RETURN(const Solution solution,
                          heuristics::Solve(solver_, instance, budget, options_));
    DICE_ASSIGN_OR_RETURN(const Outcome outcome, Replay(instance, *solution.plan));
    DICE_RETURN_IF_ERROR(json_ ? WriteJson(output_path_, SolutionJson(solution, budget.Elapsed()))
                               : WriteFile(output_path_, FormatPlan(*solution.plan)));
    Say(absl::StrFormat("%s, in %.2f s\nScore = %d", GapSummary(solution), budget.Elapsed(),
                        outcome.Score()));
    return Exit::kDone;
  }

 private:
  std::string instance_path_ = "-";
  std::string output_path_ = "-";
  std::string solver_ = "stitch";
  std::optional<double> seconds_;
  int memory_mib_ = 2048;
  heuristics::SolverOptions options_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeSolve() { return std::make_unique<SolveCommand>(); }

}  // namespace dice::cli
