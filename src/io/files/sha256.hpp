#pragma once

#include <sha2.h>

#include <array>
#include <cstdint>
#include <string_view>

namespace hashlife {

/// The SHA-256 digest of bytes that come in pieces. Not thread-safe.
class Sha256 {
 public:
  using Digest = std::array<std::uint8_t, 32>;

  Sha256() { SHA256Init(&context_); }

  Sha256& add(std::string_view bytes) {
    SHA256Update(&context_, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    return *this;
  }

  /// Nothing may be added afterwards.
  [[nodiscard]] Digest finish() {
    Digest digest{};
    SHA256Final(digest.data(), &context_);
    return digest;
  }

 private:
  SHA2_CTX context_{};
};

}  // namespace hashlife
