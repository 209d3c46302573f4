#include "base/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <memory>
#include <new>

#include "base/memory_account.hpp"

namespace hashlife {
namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// Large mappings start on a huge-page boundary: random look-ups otherwise spend much of their
/// time walking page tables.
char* map_aligned(std::size_t bytes) {
  const std::size_t slack = bytes >= huge_page_bytes ? huge_page_bytes : 0;
  std::size_t space = bytes + slack;
  void* start = mmap(nullptr, space, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  char* const mapped = static_cast<char*>(start);
  if (slack == 0) return mapped;
  char* const aligned = static_cast<char*>(std::align(huge_page_bytes, bytes, start, space));
  if (aligned != mapped) munmap(mapped, static_cast<std::size_t>(aligned - mapped));
  munmap(aligned + bytes, space - bytes);
  return aligned;
}

}  // namespace

void Pages::resize(std::size_t bytes) {
  const auto page_bytes = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  bytes = (bytes + page_bytes - 1) / page_bytes * page_bytes;
  if (bytes <= bytes_) {
    if (bytes < bytes_) munmap(as<char>() + bytes, bytes_ - bytes);
    process_memory().refund(bytes_ - bytes);
    bytes_ = bytes;
    return;
  }
  char* const larger = map_aligned(bytes);
  if (bytes_ != 0) {
#ifdef __linux__
    // Moves the page tables, so nothing is copied and nothing is resident twice.
    const bool moved =
        mremap(start_, bytes_, bytes, MREMAP_MAYMOVE | MREMAP_FIXED, larger) != MAP_FAILED;
    if (!moved) {
      munmap(larger, bytes);
      throw std::bad_alloc();
    }
#else
    std::memcpy(larger, start_, bytes_);
    munmap(start_, bytes_);
#endif
  }
#ifdef MADV_HUGEPAGE
  if (bytes >= huge_page_bytes) madvise(larger, bytes, MADV_HUGEPAGE);
#endif
  process_memory().overdraw(bytes - bytes_);
  start_ = larger;
  bytes_ = bytes;
}

void Pages::touch([[maybe_unused]] std::size_t first,
                  [[maybe_unused]] std::size_t end) const noexcept {
#ifdef MADV_POPULATE_WRITE
  first -= first % static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  madvise(as<char>() + first, end - first, MADV_POPULATE_WRITE);
#endif
}

void Pages::release() noexcept {
  if (bytes_ == 0) return;
  munmap(start_, bytes_);
  process_memory().refund(bytes_);
  start_ = nullptr;
  bytes_ = 0;
}

}  // namespace hashlife
