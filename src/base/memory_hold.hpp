#pragma once

#include <cstddef>
#include <functional>
#include <utility>

namespace hashlife {

/// Sets bytes aside from a memory limit, or with a negative count gives them back. It throws
/// MemoryError if they cannot be spared; giving back never throws. An empty one has no limit.
using Reserve = std::function<void(std::ptrdiff_t bytes)>;

/// Working memory that counts against a limit for as long as this object lives.
class MemoryHold {
 public:
  explicit MemoryHold(Reserve reserve = nullptr) : reserve_(std::move(reserve)) {}
  MemoryHold(Reserve reserve, std::size_t bytes) : reserve_(std::move(reserve)) { cover(bytes); }
  MemoryHold(const MemoryHold&) = delete;
  MemoryHold& operator=(const MemoryHold&) = delete;
  ~MemoryHold() {
    if (held_ != 0) reserve_(-static_cast<std::ptrdiff_t>(held_));
  }

  /// Holds at least this much. It rounds up, so that frequent calls are cheap.
  void cover(std::size_t bytes) {
    if (bytes <= held_ || !reserve_) return;
    const std::size_t more = bytes - held_ + held_ / 8;
    reserve_(static_cast<std::ptrdiff_t>(more));
    held_ += more;
  }

 private:
  Reserve reserve_;
  std::size_t held_ = 0;
};

}  // namespace hashlife
