// Small aids for system calls.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/status/status.h"

namespace dice::study {

// `what`, and the cause that errno names.
inline absl::Status SystemError(const std::string& what) {
  return absl::UnavailableError(what + ": " + std::generic_category().message(errno));
}

// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }
  int get() const { return number_; }

 private:
  int number_;
};

// Repeats `transfer(data, size)`, which acts like read or write, until all bytes have passed.
template <typename Byte, typename Transfer>
bool TransferAll(Byte* data, std::size_t size, Transfer transfer) {
  while (size > 0) {
    const ssize_t count = TEMP_FAILURE_RETRY(transfer(data, size));
    if (count <= 0) return false;
    data += count;
    size -= count;
  }
  return true;
}

inline bool WriteAll(int file, std::string_view text) {
  return TransferAll(text.data(), text.size(), [file](const char* data, std::size_t size) {
    return write(file, data, size);
  });
}

}  // namespace dice::study
