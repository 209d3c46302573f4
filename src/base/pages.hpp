#pragma once

#include <cstddef>
#include <utility>

namespace hashlife {

/// Zeroed memory straight from the kernel. It becomes resident only when touched, goes back to
/// the kernel when released, and uses huge pages where it can. It counts in process_memory(),
/// but is never refused, so its owner must heed the limit. Not thread-safe.
class Pages {
 public:
  Pages() = default;
  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    std::swap(start_, other.start_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Pages() { release(); }

  /// Keeps the contents that still fit, but may move them. Throws std::bad_alloc, changing nothing.
  void resize(std::size_t bytes);

  /// Makes these bytes, which must still be zero, resident now. That is quicker than faults
  /// here and there. Calls may run concurrently.
  void touch(std::size_t first, std::size_t end) const noexcept;

  void release() noexcept;

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(start_);
  }

 private:
  void* start_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace hashlife
