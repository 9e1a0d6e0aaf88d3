// The rolls that the reader keeps are legal, and read back the same in contest format.
#include "dice/puzzle/replay.h"
#include "dice/puzzle/text.h"
#include "require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr dice::Board kBoard = {4};
  const auto parsed = dice::ParsePlan(dice::fuzz::AsText(data, size), kBoard);
  if (!parsed.ok()) return 0;
  dice::fuzz::Require(dice::Replay({kBoard, {}}, parsed->plan).ok());
  const dice::ParsedPlan again = dice::ParsePlan(dice::FormatPlan(parsed->plan), kBoard).value();
  dice::fuzz::Require(again.plan == parsed->plan && again.fault.ok() && again.contest_format);
  return 0;
}
