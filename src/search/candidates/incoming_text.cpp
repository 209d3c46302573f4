#include "search/candidates/incoming_text.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#define ZLIB_CONST
#include <zlib.h>

#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::size_t incoming_chunk_bytes = std::size_t{1} << 16;

}  // namespace

IncomingText::IncomingText(const SearchSettings& settings)
    : name_("the text"), source_(settings.text_source) {
  if (source_) return;
  const std::string& path = settings.file;
  name_ = path == "-" ? "standard input" : path;
  // Opening a named pipe would otherwise wait for its writer, beyond the reach of a time limit.
  descriptor_ =
      path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor_ < 0) refuse(std::generic_category().message(errno));
}

IncomingText::~IncomingText() {
  if (inflater_) inflateEnd(inflater_.get());
  if (descriptor_ >= 0) close(descriptor_);
}

void IncomingText::refuse(const std::string& cause) const {
  throw InputError(name_ + ": " + cause);
}

std::optional<std::string> IncomingText::read(int milliseconds) {
  const bool has_bytes = gzipped_ && (!packed_.empty() || inflater_is_full_);
  if (ended_ || (!has_bytes && !read_bytes(milliseconds))) return std::nullopt;
  if (!gzipped_ && packed_.size() < 2 && !ended_) return "";
  if (!gzipped_) gzipped_ = packed_.starts_with("\x1F\x8B");
  if (gzipped_ == true) {
    unpack();
  } else {
    plain_ += std::exchange(packed_, "");
  }
  return take_text();
}

bool IncomingText::read_bytes(int milliseconds) {
  if (source_) {
    const std::optional<std::string> text = source_(std::chrono::milliseconds(milliseconds));
    packed_ += text.value_or("");
    ended_ = !text;
    return text != "";
  }
  pollfd request{descriptor_, POLLIN, 0};
  if (poll(&request, 1, milliseconds) <= 0) return false;
  std::string chunk(incoming_chunk_bytes, '\0');
  const ssize_t count = ::read(descriptor_, chunk.data(), chunk.size());
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return false;
  if (count < 0 && errno == EISDIR) refuse("this is a folder; pipe its files through cat");
  if (count < 0) refuse(std::generic_category().message(errno));
  packed_.append(chunk, 0, static_cast<std::size_t>(count));
  if (count == 0 && inside_gzip_) refuse("the gzip data is truncated");
  ended_ = count == 0;
  return true;
}

void IncomingText::unpack() {
  if (!inflater_) {
    inflater_ = std::make_unique<z_stream>();
    if (inflateInit2(inflater_.get(), MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  // Concatenated gzip files are one file. What else follows one is passed over, as gzip does.
  if (!inside_gzip_ && !packed_.empty() && packed_.front() != '\x1F') past_gzip_ = true;
  if (past_gzip_) {
    has_passed_over_ |=
        packed_.find_first_not_of(std::string_view("\0\r\n", 3)) != std::string::npos;
    packed_.clear();
  }
  if (packed_.empty() && !inflater_is_full_) return;
  const std::size_t held = plain_.size();
  plain_.resize(held + incoming_chunk_bytes);
  z_stream& stream = *inflater_;
  stream.next_in = reinterpret_cast<const Bytef*>(packed_.data());
  stream.avail_in = static_cast<uInt>(packed_.size());
  stream.next_out = reinterpret_cast<Bytef*>(&plain_[held]);
  stream.avail_out = incoming_chunk_bytes;
  const int status = inflate(&stream, Z_NO_FLUSH);
  if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
    refuse("the gzip data is corrupt");
  }
  packed_.erase(0, packed_.size() - stream.avail_in);
  plain_.resize(plain_.size() - stream.avail_out);
  inside_gzip_ = status != Z_STREAM_END;
  inflater_is_full_ = inside_gzip_ && stream.avail_out == 0;
  if (!inside_gzip_) inflateReset(&stream);
}

std::string IncomingText::take_text() {
  if (!encoding_known_) {
    if (plain_.size() < 4 && !ended_) return "";
    encoding_known_ = true;
    wide_ = wide_encoding_of(plain_);
    if (plain_.starts_with("PK\3\4")) refuse("this is a zip archive; pipe it through unzip -p");
    if (!wide_ && plain_.substr(0, 16).find('\0') != std::string::npos) {
      refuse("this is a binary file, not a list of patterns");
    }
  }
  if (!wide_) return std::exchange(plain_, "");
  std::string text;
  plain_.erase(0, convert_to_utf8(plain_, *wide_, [&](std::string_view piece) { text += piece; }));
  return text;
}

}  // namespace hashlife
