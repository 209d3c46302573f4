#include "io/files/sink.hpp"

#include <algorithm>
#include <charconv>
#include <memory>

#define ZLIB_CONST
#include <zlib.h>

namespace hashlife {

Sink& Sink::operator<<(std::string_view text) {
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, max_piece);
    advance_to(std::ranges::copy(piece, cursor()).out);
    text.remove_prefix(piece.size());
  }
  return *this;
}

Sink& Sink::operator<<(std::int64_t number) {
  char* const start = cursor();
  advance_to(std::to_chars(start, start + max_piece, number).ptr);
  return *this;
}

void Sink::flush() {
  consumer_({buffer_.data(), used_});
  used_ = 0;
}

void write_through(const Sink::Consumer& consumer, bool gzip,
                   const std::function<void(Sink&)>& write) {
  if (!gzip) {
    Sink sink(consumer);
    write(sink);
    sink.flush();
    return;
  }
  z_stream stream{};
  if (deflateInit2(&stream, 4, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, deflateEnd);
  std::string packed(std::size_t{1} << 16, 0);
  const auto compress = [&](std::string_view text, int mode) {
    stream.next_in = reinterpret_cast<const Bytef*>(text.data());
    stream.avail_in = static_cast<uInt>(text.size());
    do {
      stream.next_out = reinterpret_cast<Bytef*>(packed.data());
      stream.avail_out = static_cast<uInt>(packed.size());
      deflate(&stream, mode);
      consumer({packed.data(), packed.size() - stream.avail_out});
    } while (stream.avail_out == 0);
  };
  write_through([&](std::string_view text) { compress(text, Z_NO_FLUSH); }, false, write);
  compress({}, Z_FINISH);
}

}  // namespace hashlife
