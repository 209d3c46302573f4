// The program's operator new, which enters every allocation in process_memory() and so holds all
// code to --memory. It is no part of the library, whose users have allocators of their own.
#include "allocator.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <exception>
#include <new>

#include "base/memory_account.hpp"
#include "hashlife/error.hpp"

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

namespace {

using hashlife::process_memory;

// NOLINTNEXTLINE(cert-err58-cpp): nothing is refused before main().
const hashlife::MemoryError ready_made(hashlife::MemoryAccount::refusal);
std::atomic<int> refusals_in_flight = 0;  // It orders nothing.

/// It is a MemoryError and no std::bad_alloc, so that one handler serves for every limit; a class
/// that was both would escape a handler of std::exception. A copy of an error allocates nothing.
struct Refusal : hashlife::MemoryError {
  Refusal() noexcept : MemoryError(ready_made) { ++refusals_in_flight; }
  Refusal(const Refusal& /*other*/) noexcept : Refusal() {}
  Refusal& operator=(const Refusal&) = delete;
  ~Refusal() override { --refusals_in_flight; }
};

/// A thread draws on the account in batches, so that most allocations touch nothing shared.
constexpr std::ptrdiff_t batch_bytes = std::ptrdiff_t{1} << 15;
thread_local std::ptrdiff_t credit = 0;
thread_local std::ptrdiff_t most_credit = 0;  // Zero until the thread is known, and at its end.

struct Settlement {
  Settlement() noexcept { most_credit = 4 * batch_bytes; }
  Settlement(const Settlement&) = delete;
  Settlement& operator=(const Settlement&) = delete;
  ~Settlement() {
    process_memory().refund(static_cast<std::size_t>(credit));
    credit = most_credit = 0;
  }
};

/// Brings this thread's credit back to one batch. False if that is refused.
[[gnu::noinline]] bool settle() noexcept {
  thread_local const Settlement at_exit;
  const std::ptrdiff_t wanted = std::min(batch_bytes, most_credit) - credit;
  if (wanted <= 0) {
    process_memory().refund(static_cast<std::size_t>(-wanted));
  } else {
    // Large blocks are refused first, which leaves room to report that. A destructor that threw
    // while an exception was on its way would end the program.
    const auto bytes = static_cast<std::size_t>(wanted);
    const std::size_t leeway = wanted < 2 * batch_bytes ? std::size_t{1} << 19 : 0;
    if (!process_memory().has_room(bytes, leeway) && std::uncaught_exceptions() == 0) return false;
    process_memory().overdraw(bytes);
  }
  credit += wanted;
  return true;
}

std::ptrdiff_t footprint(void* block) noexcept {
#ifdef __APPLE__
  return static_cast<std::ptrdiff_t>(malloc_size(block));
#else
  return static_cast<std::ptrdiff_t>(malloc_usable_size(block) + sizeof(std::size_t));
#endif
}

void* entered(void* block) {
  if (block == nullptr) throw std::bad_alloc();
  const std::ptrdiff_t bytes = footprint(block);
  credit -= bytes;
  if (credit >= 0 || settle()) return block;
  credit += bytes;
  std::free(block);
  throw Refusal();
}

void release(void* block) noexcept {
  if (block == nullptr) return;
  credit += footprint(block);
  std::free(block);
  if (credit > most_credit) settle();
}

}  // namespace

bool hashlife::is_refusal_in_flight() noexcept { return refusals_in_flight > 0; }

// The standard library builds the forms for arrays on these.

void* operator new(std::size_t bytes) {
  return entered(std::malloc(std::max<std::size_t>(bytes, 1)));
}

void* operator new(std::size_t bytes, std::align_val_t alignment) {
  const auto unit = std::max(static_cast<std::size_t>(alignment), sizeof(void*));
  return entered(std::aligned_alloc(unit, (bytes / unit + 1) * unit));
}

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept try {
  return operator new(bytes);
} catch (const std::exception&) {
  return nullptr;
}

void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { release(block); }
void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  release(block);
}
