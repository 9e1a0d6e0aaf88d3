// Whole files in and out. The path "-" is standard input or output.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "dice/puzzle/instance.h"
#include "dice/puzzle/text.h"

namespace dice {

inline constexpr std::size_t kMaxFileBytes = std::size_t{16} << 20;

// Refuses a file of more than `limit` bytes without reading the rest.
absl::StatusOr<std::string> ReadFile(const std::string& path, std::size_t limit = kMaxFileBytes);

// Replaces a file whole or not at all. Devices and pipes are written in place.
absl::Status WriteFile(const std::string& path, std::string_view content);

// Fails where WriteFile could not even start, so that a long run can fail before it begins.
absl::Status CheckWritable(const std::string& path);

// What messages call the input at `path`.
std::string InputName(const std::string& path);

absl::StatusOr<Instance> ReadInstance(const std::string& path);
absl::StatusOr<ParsedPlan> ReadPlan(const std::string& path, Board board);

}  // namespace dice
