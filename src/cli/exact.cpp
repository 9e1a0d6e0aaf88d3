#include "cli/command.h"

namespace dice::cli {
namespace {

class ExactCommand final : public Command {
 public:
  void Declare(Arguments& /*arguments*/) override {}
  absl::StatusOr<Exit> Run() override { return absl::UnimplementedError("not built yet"); }
};

}  // namespace

std::unique_ptr<Command> MakeExact() { return std::make_unique<ExactCommand>(); }

}  // namespace dice::cli
