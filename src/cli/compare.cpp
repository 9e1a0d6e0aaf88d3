#include "dice/study/compare.h"

#include "absl/strings/str_format.h"
#include "cli/command.h"
#include "cli/generator_arguments.h"
#include "cli/study_output.h"

namespace dice::cli {
namespace {

// Shows a bar such as "runs [#####.....] 50/100, 0:42 left".
class ProgressBar {
 public:
  explicit ProgressBar(const char* label) : label_(label) {}

  void operator()(std::size_t done, std::size_t total) {
    constexpr std::size_t kWidth = 30;
    const double elapsed = stopwatch_.Seconds();
    if (elapsed < next_frame_ && done > 1 && done < total) return;
    next_frame_ = elapsed + 0.1;
    std::string bar(kWidth * done / total, '#');
    bar.resize(kWidth, '.');
    std::string line = absl::StrFormat("%s [%s] %d/%d", label_, bar, done, total);
    if (done > 0) {
      const auto left = static_cast<std::int64_t>(elapsed * (total - done) / done);
      absl::StrAppendFormat(&line, ", %d:%02d left", left / 60, left % 60);
    }
    ShowProgress(line);
  }

 private:
  const char* label_;
  Stopwatch stopwatch_;
  double next_frame_ = 0;
};

void SayFailure(const study::Identity& solver, const study::Case& item, const study::Run& run) {
  Say(render::Printable(absl::StrCat("First failure of ", solver.name, ", on ", item.name, ": ",
                                     std::string(Name(run.verdict)), ", ", run.detail)));
}

class CompareCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Texts("instances", paths_, "Instance files, or folders of *.txt files");
    arguments.Text("--seeds", seeds_, "Generate instances from these seeds, such as 0..99");
    DeclareGenerator(arguments, generator_);
    arguments.Texts("--solver", solvers_,
                    "A built-in solver with its options, or NAME=COMMAND; give one for each");
    arguments.Number("--seconds", entrant_.seconds, 1e-3, 1e7, "The time limit of each run");
    arguments.Number("--grace", entrant_.grace, 0, 1e7, "Seconds past the limit before the kill");
    arguments.Texts("--watch", entrant_.watched, "A file whose change makes the commands run anew");
    arguments.Number("--jobs", jobs_, 1, 4096, "Runs at a time");
    arguments.Text("--out", out_, "The folder for records and reports; an earlier one is resumed");
    arguments.Text("--shard", shard_, "I/N: do only every Nth instance, for `dice merge` to join");
    arguments.Text("--clusters", cluster_sizes_,
                   "Compare on clusters of these sizes, such as 2..6, cut from the instances");
    arguments.Number("--samples", samples_, 1, kMaxCells, "Clusters of each size per instance");
    arguments.Number("--exact-seconds", effort_.exact_seconds, 0, 1e7,
                     "Time to prove each instance's optimum; 0 for none");
    arguments.Number("--exact-packages", effort_.exact_packages, 0, kMaxCells,
                     "Seek no optimum where more packages than this must move");
    arguments.Number("--bound-seconds", effort_.bound_seconds, 0, 1e7,
                     "Time for each instance's lower bound; 0 for the cheap bounds alone "
                     "(default: the time of its runs, in whole seconds, up to 10)");
    arguments.Number("--memory", memory_mib_, 16, 1 << 24, "MiB for each search for an optimum");
    arguments.Text("--cache", cache_,
                   "A file of optima, bounds and best plans for folders to share");
    arguments.Flag("--json", json_, "Print the JSON report instead of the tables");
    arguments.Example(
        "dice compare in/ --solver stitch --solver \"mine=./a.out\" --seconds 2 --out results\n"
        "  dice compare --seeds 0..9 --clusters 2..5 --solver greedy --out clusters");
  }

  absl::StatusOr<Exit> Run() override {
    if (solvers_.empty()) return absl::InvalidArgumentError("give at least one --solver");
    DICE_ASSIGN_OR_RETURN(const study::Shard shard, study::Shard::Parse(shard_));
    DICE_ASSIGN_OR_RETURN(const auto runners, study::StartRunners(jobs_));
    DICE_ASSIGN_OR_RETURN(const auto entrants, MakeEntrants(solvers_, entrant_, runners.front()));
    study::Study whole;
    for (const study::Entrant& entrant : entrants) whole.solvers.push_back(entrant.identity);
    DICE_ASSIGN_OR_RETURN(whole.cases, Cases());

    DICE_ASSIGN_OR_RETURN(const study::Folder folder, study::Folder::Open(out_, cache_));
    DICE_RETURN_IF_ERROR(folder.Save(whole));
    study::Results results(shard.Of(std::move(whole)));
    DICE_RETURN_IF_ERROR(folder.Load(results));
    const std::size_t runs = results.rows.size() * entrants.size();
    Say(absl::StrFormat("Runs: %d, of which %d are already recorded", runs,
                        runs - results.MissingRuns()));

    const Budget budget = InterruptibleBudget(kForever, memory_mib_);
    absl::Status status =
        MakeRuns(entrants, runners, folder, budget, {ProgressBar("runs"), SayFailure}, results);
    if (status.ok()) {
      status = MakeReferences(effort_, jobs_, folder, budget, {ProgressBar("optima and bounds")},
                              results);
    }
    if (!status.ok() && !absl::IsCancelled(status)) return status;
    DICE_RETURN_IF_ERROR(Report(folder, results, json_));
    if (status.ok()) return Exit::kDone;
    Say("Interrupted. The same command goes on from here.");
    return Exit::kUnproven;
  }

 private:
  absl::StatusOr<std::vector<study::Case>> Cases() const {
    DICE_ASSIGN_OR_RETURN(auto cases, WholeCases());
    if (cluster_sizes_.empty()) return cases;
    DICE_ASSIGN_OR_RETURN(const auto sizes, study::ParseNumberList(cluster_sizes_));
    return SampleClusters(cases, sizes, samples_);
  }

  absl::StatusOr<std::vector<study::Case>> WholeCases() const {
    if (paths_.empty() == seeds_.empty()) {
      return absl::InvalidArgumentError("give either instances or --seeds");
    }
    if (seeds_.empty()) {
      if (generator_.size != kMaxSize || generator_.packages || generator_.sigma) {
        return absl::InvalidArgumentError("--size, --packages and --sigma go with --seeds");
      }
      return study::ReadCases(paths_);
    }
    DICE_ASSIGN_OR_RETURN(const auto seeds, study::ParseNumberList(seeds_));
    return study::GenerateCases(seeds, generator_);
  }

  std::vector<std::string> paths_;
  std::string seeds_;
  GeneratorOptions generator_;
  std::vector<std::string> solvers_;
  study::EntrantOptions entrant_;
  int jobs_ = study::AvailableCores();
  std::string out_ = "results";
  std::string shard_ = "1/1";
  std::string cluster_sizes_;
  int samples_ = 2;
  study::Effort effort_;
  int memory_mib_ = 2048;
  std::string cache_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeCompare() { return std::make_unique<CompareCommand>(); }

}  // namespace dice::cli
