// The generator's options, for the commands that draw instances.
#pragma once

#include "cli/command.h"
#include "dice/puzzle/generator.h"

namespace dice::cli {

inline void DeclareGenerator(Arguments& arguments, GeneratorOptions& options) {
  arguments.Number("--size", options.size, kMinSize, kMaxSize, "Cells on a side of the board");
  arguments.Number("--packages", options.packages, 0, kMaxCells - 1,
                   "Number of packages (default: drawn, 20% to 65% of the cells)");
  arguments.Number("--sigma", options.sigma, 1e-9, 1e9,
                   "How far destinations lie from starts (default: drawn, 1 to 16)");
}

}  // namespace dice::cli
