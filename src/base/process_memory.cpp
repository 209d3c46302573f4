#include "base/process_memory.hpp"

#include <algorithm>
#include <atomic>
#include <limits>
#include <tuple>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace hashlife::process_memory {
namespace {

constexpr std::ptrdiff_t unlimited = std::numeric_limits<std::ptrdiff_t>::max() / 2;

// Counts that publish no other data. Threads that race past the limit overshoot by one request
// each.
std::atomic<std::ptrdiff_t> soft_limit = unlimited;
std::atomic<std::ptrdiff_t> hard_limit = unlimited;
std::atomic<std::ptrdiff_t> held = 0;
std::atomic<std::ptrdiff_t> freed = 0;  // Since the last trim; the heap may still have all of it.
std::atomic<bool> refused = false;

void trim_if_crowded() {
  const std::ptrdiff_t worth_a_trim = std::max<std::ptrdiff_t>(soft_limit / 64, 1 << 19);
  if (freed < worth_a_trim || held + freed < soft_limit) return;
  freed = 0;
#ifdef __GLIBC__
  std::ignore = malloc_trim(0);
#endif
}

}  // namespace

void set_limit(std::size_t soft_bytes, std::size_t hard_bytes) noexcept {
  soft_limit = static_cast<std::ptrdiff_t>(soft_bytes);
  hard_limit = static_cast<std::ptrdiff_t>(hard_bytes);
#ifdef __GLIBC__
  // Left alone, each thread's heap comes to keep up to 64 MiB that no trim can reach.
  const auto kept = static_cast<int>(std::clamp<std::size_t>(soft_bytes / 256, 1 << 17, 1 << 25));
  mallopt(M_MMAP_THRESHOLD, kept);      // NOLINT(concurrency-mt-unsafe): before any thread starts.
  mallopt(M_TRIM_THRESHOLD, 2 * kept);  // NOLINT(concurrency-mt-unsafe): likewise.
#endif
}

void add(std::ptrdiff_t bytes) noexcept {
  held += bytes;
  if (bytes > 0) trim_if_crowded();
}

bool try_to_add(std::size_t bytes, std::size_t leeway) noexcept {
  const auto more = static_cast<std::ptrdiff_t>(bytes);
  if (held + more > hard_limit + static_cast<std::ptrdiff_t>(leeway)) {
    refused = true;
    return false;
  }
  add(more);
  return true;
}

void remove_freed(std::size_t bytes) noexcept {
  held -= static_cast<std::ptrdiff_t>(bytes);
  freed += static_cast<std::ptrdiff_t>(bytes);
}

void check_room(std::size_t bytes) {
  if (!try_to_add(bytes)) throw OverLimit();
  held -= static_cast<std::ptrdiff_t>(bytes);
}

std::ptrdiff_t spare_bytes() noexcept { return soft_limit - held; }

bool has_refused() noexcept { return refused; }

}  // namespace hashlife::process_memory
