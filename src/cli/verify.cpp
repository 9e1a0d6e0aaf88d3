#include "cli/command.h"

namespace dice::cli {
namespace {

class VerifyCommand final : public Command {
 public:
  void Declare(Arguments& /*arguments*/) override {}
  absl::StatusOr<Exit> Run() override { return absl::UnimplementedError("not built yet"); }
};

}  // namespace

std::unique_ptr<Command> MakeVerify() { return std::make_unique<VerifyCommand>(); }

}  // namespace dice::cli
