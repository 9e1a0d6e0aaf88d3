// A vector on transparent huge pages once it is large. Sweeps over hundreds of megabytes otherwise
// spend much of their time on page faults and address translation.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <vector>

namespace dice::bounds::lp {

template <typename T>
struct HugeAllocator {
  using value_type = T;
  static constexpr std::size_t kPage = std::size_t{2} << 20;

  // Straight from the system, so that what is freed goes back to it.
  T* allocate(std::size_t count) {
    const std::size_t bytes = count * sizeof(T);
    if (bytes < kPage) return std::allocator<T>().allocate(count);
    void* const memory =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, std::size_t count) {
    if (count * sizeof(T) < kPage) return std::allocator<T>().deallocate(memory, count);
    munmap(memory, count * sizeof(T));
  }

  friend bool operator==(HugeAllocator, HugeAllocator) = default;
};

template <typename T>
using HugeVector = std::vector<T, HugeAllocator<T>>;

}  // namespace dice::bounds::lp
