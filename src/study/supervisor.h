// The inside of a runner's process: starts one program at a time, and sees it and its descendants
// to their end.
#pragma once

#include <optional>

#include "dice/study/runner.h"
#include "study/system.h"

namespace dice::study {

class Supervisor {
 public:
  // Takes over the signals and the children of this process, which must have one thread.
  Supervisor();

  // Gives up, with nothing left alive, when the descriptor `caller` becomes readable or closes.
  std::optional<Execution> Run(const Launch& launch, int caller) const;

 private:
  Descriptor child_signals_;
};

}  // namespace dice::study
