#include "cli/command.h"
#include "cli/study_output.h"

namespace dice::cli {
namespace {

class MergeCommand final : public Command {
 public:
  void Declare(Arguments& arguments) override {
    arguments.Texts("folders", sources_, "Folders that `dice compare` wrote");
    arguments.RequiredText("--out", out_, "The folder for the joined records and their reports");
    arguments.Flag("--json", json_, "Print the JSON report instead of the tables");
    arguments.Example("dice merge shards/* --out results");
  }

  absl::StatusOr<Exit> Run() override {
    if (sources_.empty()) return absl::InvalidArgumentError("give the folders to merge");
    DICE_ASSIGN_OR_RETURN(const study::Folder folder, study::Folder::Open(out_));
    DICE_ASSIGN_OR_RETURN(const study::Results results, folder.Merge(sources_));
    DICE_RETURN_IF_ERROR(Report(folder, results, json_));
    if (results.MissingRuns() == 0) return Exit::kDone;
    Say(absl::StrCat("Runs missing: ", results.MissingRuns(),
                     ". A shard is absent or unfinished."));
    return Exit::kUnproven;
  }

 private:
  std::vector<std::string> sources_;
  std::string out_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeMerge() { return std::make_unique<MergeCommand>(); }

}  // namespace dice::cli
