// The account of all the memory that the process holds. Pages enters its own, and a program that
// wants a limit enters the heap's from operator new, so that no loop can forget to. This is the
// only state that all universes share. Until a limit is set, nothing is refused. Thread-safe.
#pragma once

#include <cstddef>
#include <new>

namespace hashlife {

/// An allocation that the process's own limit forbids.
struct OverLimit : std::bad_alloc {
  [[nodiscard]] const char* what() const noexcept override {
    return "the work does not fit in the memory limit";
  }
};

namespace process_memory {

/// Caches, such as the node tables, grow until `soft_bytes` are held in all. Working memory may go
/// on to `hard_bytes`, so that most work finds room beside full caches.
void set_limit(std::size_t soft_bytes, std::size_t hard_bytes) noexcept;

/// Enters bytes that cannot be refused, or with a negative count takes them out.
void add(std::ptrdiff_t bytes) noexcept;
/// Enters the bytes, unless that would pass the hard limit by more than `leeway`.
[[nodiscard]] bool try_to_add(std::size_t bytes, std::size_t leeway = 0) noexcept;
/// Takes out bytes that were freed on the heap. Near the limit, the system gets them back.
void remove_freed(std::size_t bytes) noexcept;

/// Throws OverLimit unless so much more could be entered.
void check_room(std::size_t bytes);
/// What is left below the soft limit; negative above it.
[[nodiscard]] std::ptrdiff_t spare_bytes() noexcept;
/// Whether the limit has ever refused an allocation.
[[nodiscard]] bool has_refused() noexcept;

/// Enters memory that the account cannot see, such as a stack or a C library's, while it lives.
class Charge {
 public:
  /// Throws OverLimit.
  explicit Charge(std::size_t bytes) : bytes_(bytes) {
    if (!try_to_add(bytes)) throw OverLimit();
  }
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;
  ~Charge() { remove_freed(bytes_); }

 private:
  std::size_t bytes_;
};

}  // namespace process_memory
}  // namespace hashlife
