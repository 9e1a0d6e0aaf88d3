#include "study/journal.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <fstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "study/system.h"

namespace dice::study {
namespace {

// Whether a last line without a newline is the start of a record, and not a whole one.
bool IsTorn(const std::string& line) {
  return line.starts_with('{') && !nlohmann::json::accept(line);
}

// Makes the file end with a whole line.
bool MendTail(int file) {
  const off_t size = lseek(file, 0, SEEK_END);
  std::string tail;
  // Reads ever more of the end until it holds a newline: usually, one byte.
  for (off_t count = 1; std::ssize(tail) < size && tail.find('\n') == std::string::npos;
       count *= 8) {
    tail.resize(std::min(count, size));
    if (pread(file, tail.data(), tail.size(), size - std::ssize(tail)) != std::ssize(tail)) {
      return false;
    }
  }
  tail.erase(0, tail.rfind('\n') + 1);
  if (tail.empty()) return true;
  return IsTorn(tail) ? ftruncate(file, size - std::ssize(tail)) == 0 : WriteAll(file, "\n");
}

}  // namespace

absl::Status AppendLines(const std::string& path, const std::string& lines) {
  const Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (file.get() >= 0 && TEMP_FAILURE_RETRY(flock(file.get(), LOCK_EX)) == 0 &&
      MendTail(file.get()) && WriteAll(file.get(), lines)) {
    return absl::OkStatus();
  }
  return SystemError(path + ": cannot write");
}

absl::Status ReadLines(const std::string& path,
                       const std::function<void(const nlohmann::json&)>& visit) {
  std::ifstream file(path);
  if (!file) return errno == ENOENT ? absl::OkStatus() : SystemError(path + ": cannot read");
  std::string line;
  for (std::size_t number = 1; std::getline(file, line); ++number) {
    if (absl::StripAsciiWhitespace(line).empty() || (file.eof() && IsTorn(line))) continue;
    const auto error = [&](const std::string& what) {
      return absl::DataLossError(absl::StrCat(path, ":", number, ": ", what));
    };
    try {
      const nlohmann::json object = nlohmann::json::parse(line);
      if (object.at("version") != kFormatVersion) {
        return error(absl::StrCat("the record has version ", object.at("version").dump(),
                                  ", and this dice reads version ", kFormatVersion));
      }
      visit(object);
    } catch (const std::exception& cause) {
      return error(absl::StrCat("damaged record; mend or delete the line (", cause.what(), ")"));
    }
  }
  return file.bad() ? SystemError(path + ": cannot read") : absl::OkStatus();
}

}  // namespace dice::study
