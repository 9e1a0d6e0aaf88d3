// Files of JSON lines that only grow, and that a kill at any moment cannot damage.
//
// A line is appended under a lock. A kill can leave only a piece of the last line, which readers
// skip and the next writer cuts off.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>

#include "absl/status/status.h"

namespace dice::study {

inline constexpr int kFormatVersion = 1;

// Creates the file if need be, and appends `lines`: any number, each with its newline. Threads and
// processes may call it at once.
absl::Status AppendLines(const std::string& path, const std::string& lines);

// Calls `visit` with each line's object, after checking its version. What `visit` throws, and any
// line that is not JSON, becomes an error that names the line. A missing file has no lines.
absl::Status ReadLines(const std::string& path,
                       const std::function<void(const nlohmann::json&)>& visit);

}  // namespace dice::study
