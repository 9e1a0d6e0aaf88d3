#include "cli/command.h"

namespace dice::cli {
namespace {

class SolveCommand final : public Command {
 public:
  void Declare(Arguments& /*arguments*/) override {}
  absl::StatusOr<Exit> Run() override { return absl::UnimplementedError("not built yet"); }
};

}  // namespace

std::unique_ptr<Command> MakeSolve() { return std::make_unique<SolveCommand>(); }

}  // namespace dice::cli
