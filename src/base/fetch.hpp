#pragma once

#include <cstddef>

namespace hashlife {

/// Follows the prefetches of address(0) to address(count - 1), and does nothing where those work.
/// WebAssembly has none. There this reads each address, in a loop so short that the processor waits
/// for dozens at once.
template <class Address>
[[gnu::always_inline]] inline void fetch_together([[maybe_unused]] std::size_t count,
                                                  [[maybe_unused]] const Address& address) {
#ifdef __wasm__
#pragma clang loop unroll_count(4)
  for (std::size_t i = 0; i < count; ++i) {
    static_cast<void>(*reinterpret_cast<const volatile char*>(address(i)));
  }
#endif
}

}  // namespace hashlife
