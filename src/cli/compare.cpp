#include "cli/command.h"

namespace dice::cli {
namespace {

class CompareCommand final : public Command {
 public:
  void Declare(Arguments& /*arguments*/) override {}
  absl::StatusOr<Exit> Run() override { return absl::UnimplementedError("not built yet"); }
};

}  // namespace

std::unique_ptr<Command> MakeCompare() { return std::make_unique<CompareCommand>(); }

}  // namespace dice::cli
