#include "base/memory_account.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <new>
#include <tuple>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/limits.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

std::size_t MemoryAccount::spare_bytes() const noexcept {
  const std::size_t limit = limit_bytes_;
  return limit - std::min(limit, held_bytes());
}

void MemoryAccount::check_room(std::size_t bytes) const {
  if (!has_room(bytes)) throw MemoryError(refusal);
}

void MemoryAccount::charge(std::size_t bytes) {
  check_room(bytes);
  overdraw(bytes);
}

void MemoryAccount::overdraw(std::size_t bytes) {
  make_room(held_bytes_ + bytes);
  held_bytes_ += bytes;
}

void MemoryAccount::refund(std::size_t bytes) noexcept {
  assert(bytes <= held_bytes_);
  held_bytes_ -= bytes;
  after_refund(bytes);
}

void MemoryHold::grow_to(std::size_t bytes) {
  if (account_ == nullptr) account_ = current_account();
  if (account_ == nullptr) return;
  account_->charge(bytes - held_bytes_);
  held_bytes_ = bytes;
}

void ProcessMemory::set_limit(std::size_t soft_bytes, std::size_t hard_bytes) noexcept {
  soft_bytes_ = soft_bytes;
  limit_bytes_ = hard_bytes;
#ifdef __GLIBC__
  // Left alone, each thread's heap comes to keep up to 64 MiB that no trim can reach.
  const auto kept = static_cast<int>(std::clamp<std::size_t>(soft_bytes / 256, 1 << 17, 1 << 25));
  mallopt(M_MMAP_THRESHOLD, kept);      // NOLINT(concurrency-mt-unsafe): before any thread starts.
  mallopt(M_TRIM_THRESHOLD, 2 * kept);  // NOLINT(concurrency-mt-unsafe): likewise.
#endif
}

std::ptrdiff_t ProcessMemory::room_for_caches() const noexcept {
  return static_cast<std::ptrdiff_t>(soft_bytes_ - held_bytes_);
}

/// Near the limit, the system gets back what was freed on the heap.
void ProcessMemory::make_room(std::size_t total_bytes) {
  const std::size_t worth_a_trim = std::max<std::size_t>(soft_bytes_ / 64, 1 << 19);
  if (freed_bytes_ < worth_a_trim || total_bytes + freed_bytes_ < soft_bytes_) return;
  freed_bytes_ = 0;
#ifdef __GLIBC__
  std::ignore = malloc_trim(0);
#endif
}

ProcessMemory& process_memory() noexcept {
  // It is never destroyed, since memory is freed until the very end.
  alignas(ProcessMemory) static std::array<std::byte, sizeof(ProcessMemory)> place;
  static auto* const account = new (place.data()) ProcessMemory;
  return *account;
}

}  // namespace hashlife
