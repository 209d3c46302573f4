// WebAssembly has one block of memory, which only grows, so pages come from the heap.
#include "base/pages.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>

#include "base/memory_account.hpp"

namespace hashlife {

void Pages::resize(std::size_t bytes) {
  if (bytes == 0) {
    release();
    return;
  }
  // What the heap has yet to grow into is zero, and is not resident until it is written.
  const auto unused_from = reinterpret_cast<std::uintptr_t>(sbrk(0));
  // It is not aligned to a page, but WebAssembly allows any access at any address.
  void* const moved = std::realloc(start_, bytes);
  if (moved == nullptr) throw std::bad_alloc();
  start_ = moved;
  if (bytes > bytes_) {
    const std::uintptr_t first = reinterpret_cast<std::uintptr_t>(moved) + bytes_;
    // The allocator keeps records round the heap's old end, and copies a little more than it must.
    constexpr std::size_t margin = 4096;
    const std::size_t used = unused_from - std::min(unused_from, first) + margin;
    std::memset(as<char>() + bytes_, 0, std::min(bytes - bytes_, used));
    process_memory().overdraw(bytes - bytes_);
  } else {
    process_memory().refund(bytes_ - bytes);
  }
  bytes_ = bytes;
}

void Pages::touch(std::size_t first, std::size_t end) const noexcept {
  // A page that is read before it is written costs the host two faults.
  constexpr std::size_t least_page = 4096;
  for (std::size_t at = first; at < end; at += least_page) as<volatile char>()[at] = 0;
}

void Pages::release() noexcept {
  std::free(start_);
  process_memory().refund(bytes_);
  start_ = nullptr;
  bytes_ = 0;
}

}  // namespace hashlife
