// Whatever reads as an instance is valid, and reads back the same once written.
#include "dice/puzzle/text.h"
#include "require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const auto instance = dice::ParseInstance(dice::fuzz::AsText(data, size));
  if (!instance.ok()) return 0;
  dice::fuzz::Require(dice::Validate(*instance).ok());
  dice::fuzz::Require(dice::ParseInstance(dice::FormatInstance(*instance)).value() == *instance);
  return 0;
}
