// Whatever reads as a certificate reads back the same once written, and proves no more than the
// optimum of an instance on which the relaxation is exact.
#include "dice/bounds/checker.h"
#include "require.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using dice::CellAt;
  // The instance in fuzz/run, which RDRUL solves.
  static const dice::Instance kInstance = {
      {3}, {{CellAt(0, 1), CellAt(0, 2)}, {CellAt(1, 1), CellAt(0, 1)}}};
  auto certificate = dice::bounds::ParseCertificate(dice::fuzz::AsText(data, size));
  if (!certificate.ok()) return 0;
  const std::string text = dice::bounds::FormatCertificate(*certificate);
  dice::fuzz::Require(dice::bounds::ParseCertificate(text).value() == *certificate);
  certificate->fingerprint = dice::Fingerprint(kInstance);
  certificate->bound = 0;
  const auto proof = dice::bounds::Verify(kInstance, *certificate);
  dice::fuzz::Require(!proof.ok() || proof->Rolls() <= 5);
  return 0;
}
