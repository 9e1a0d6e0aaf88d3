// The program's side of the terminal: messages, progress and Ctrl-C.
#pragma once

#include <string>

#include "dice/puzzle/budget.h"

namespace dice::cli {

// Prints a line on standard error, in place of any progress line.
void Say(const std::string& line);

// Shows a line that the next one overwrites, if standard error is a terminal.
void ShowProgress(const std::string& line);

// A budget that Ctrl-C and SIGTERM interrupt from now on. Ask for it once the input is read, so
// that they still end a program that waits for its input.
Budget InterruptibleBudget(double seconds, int memory_mib);

}  // namespace dice::cli
