#include "cli/command.h"

namespace dice::cli {
namespace {

class BoundCommand final : public Command {
 public:
  void Declare(Arguments& /*arguments*/) override {}
  absl::StatusOr<Exit> Run() override { return absl::UnimplementedError("not built yet"); }
};

}  // namespace

std::unique_ptr<Command> MakeBound() { return std::make_unique<BoundCommand>(); }

}  // namespace dice::cli
