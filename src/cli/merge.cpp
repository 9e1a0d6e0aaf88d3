#include "cli/command.h"

namespace dice::cli {
namespace {

class MergeCommand final : public Command {
 public:
  void Declare(Arguments& /*arguments*/) override {}
  absl::StatusOr<Exit> Run() override { return absl::UnimplementedError("not built yet"); }
};

}  // namespace

std::unique_ptr<Command> MakeMerge() { return std::make_unique<MergeCommand>(); }

}  // namespace dice::cli
