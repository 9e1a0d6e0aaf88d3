// Reads shell commands without running them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace dice::study {

// The arguments that the shell would make of `text`, unless it holds an operator, a command
// substitution or an open quote.
std::optional<std::vector<std::string>> ExpandWords(const std::string& text);

// The existing files that `command` names, other than those that it redirects output to. It looks
// for each word as a path, below each folder of a `cd`, and as a program on the PATH; and likewise
// inside `sh -c` and after the = of an option.
std::vector<std::string> NamedFiles(const std::string& command);

bool IsProgram(const std::string& path);

}  // namespace dice::study
