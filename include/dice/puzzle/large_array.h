// An array of zeroed plain values that takes memory only where it is touched, in huge pages.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

namespace dice {

template <typename Value>
requires std::is_trivially_copyable_v<Value>
class LargeArray {
 public:
  LargeArray() = default;
  explicit LargeArray(std::size_t size) : values_(nullptr, Unmap{Padded(size * sizeof(Value))}) {
    const std::size_t bytes = values_.get_deleter().bytes;
    void* const memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, bytes, MADV_HUGEPAGE);
    values_.reset(static_cast<Value*>(memory));
  }

  Value& operator[](std::size_t index) const { return values_[index]; }
  Value* data() const { return values_.get(); }

 private:
  // Whole huge pages, unless the array would fill little of one.
  static constexpr std::size_t Padded(std::size_t bytes) {
    constexpr std::size_t kHugePage = std::size_t{2} << 20;
    return bytes < kHugePage / 8 ? bytes + 1 : (bytes + kHugePage - 1) / kHugePage * kHugePage;
  }

  struct Unmap {
    void operator()(Value* values) const { munmap(values, bytes); }
    std::size_t bytes;
  };
  std::unique_ptr<Value[], Unmap> values_;
};

}  // namespace dice
