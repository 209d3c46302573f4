#include "io/formats/zip.hpp"

#include <unzip.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "base/strings.hpp"
#include "hashlife/error.hpp"
#include "io/files/unicode.hpp"
#include "io/formats/codec.hpp"

namespace hashlife {
namespace {

bool is_hidden_member(std::string_view path) {
  return path.empty() || path.ends_with('/') ||
         std::ranges::any_of(split(path, '/'), [](std::string_view part) {
           return (part.starts_with('.') && part != "." && part != "..") || part == "__MACOSX";
         });
}

std::string member_name(std::string_view bytes) {
  std::string name;
  while (!bytes.empty()) name += to_utf8(take_character(bytes));
  std::ranges::replace(name, '\\', '/');
  return name;
}

}  // namespace

/// Minizip, reading from memory. Each use has its own, so threads share nothing.
struct Zip::Reader {
  explicit Reader(const Zip& zip) : bytes(zip.bytes_.view()) {
    zlib_filefunc64_def access{};
    access.opaque = this;
    access.zopen64_file = [](void* self, const void*, int) { return self; };
    access.zread_file = [](void* self, void*, void* out, uLong count) -> uLong {
      Reader& reader = *static_cast<Reader*>(self);
      count = reader.bytes.copy(static_cast<char*>(out), count, reader.position);
      reader.position += count;
      return count;
    };
    access.ztell64_file = [](void* self, void*) -> ZPOS64_T {
      return static_cast<Reader*>(self)->position;
    };
    access.zseek64_file = [](void* self, void*, ZPOS64_T offset, int from) -> long {
      Reader& reader = *static_cast<Reader*>(self);
      if (from == ZLIB_FILEFUNC_SEEK_CUR) offset += reader.position;
      if (from == ZLIB_FILEFUNC_SEEK_END) offset += reader.bytes.size();
      if (offset > reader.bytes.size()) return -1;
      reader.position = offset;
      return 0;
    };
    access.zclose_file = access.zerror_file = [](void*, void*) { return 0; };
    file = unzOpen2_64("", &access);
    if (file == nullptr) throw InputError(zip.source_ + ": the zip is empty, damaged or cut short");
  }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() { unzClose(file); }

  std::string_view bytes;
  std::size_t position = 0;
  unzFile file = nullptr;
};

Zip::Zip(Bytes bytes, std::string source) : bytes_(std::move(bytes)), source_(std::move(source)) {
  const Reader reader(*this);
  std::map<std::string, Place> sorted;
  std::string name(std::size_t{1} << 16, 0);
  for (int status = unzGoToFirstFile(reader.file); status != UNZ_END_OF_LIST_OF_FILE;
       status = unzGoToNextFile(reader.file)) {
    unz_file_info64 info{};
    unz64_file_pos place{};
    if (status != UNZ_OK || unzGetFilePos64(reader.file, &place) != UNZ_OK ||
        unzGetCurrentFileInfo64(reader.file, &info, name.data(), name.size(), nullptr, 0, nullptr,
                                0) != UNZ_OK) {
      throw InputError(source_ + ": the zip is damaged");
    }
    sorted[member_name({name.data(), info.size_filename})] = {place.pos_in_zip_directory,
                                                              place.num_of_file};
  }
  if (sorted.contains("[Content_Types].xml") || sorted.contains("mimetype")) {
    throw InputError(source_ + ": this is a workbook or a document; save it as CSV or as text");
  }
  for (const auto& [path, place] : sorted) {
    if (is_hidden_member(path)) continue;
    members_.push_back(path);
    places_.push_back(place);
  }
}

std::vector<std::string> Zip::patterns() const {
  std::vector<std::string> found;
  // Beside other patterns, a .txt is a note.
  for (const bool texts : {false, true}) {
    std::ranges::copy_if(members_, std::back_inserter(found), [&](const std::string& member) {
      const std::optional<Format> format = format_of_path(member);
      return format && (format == Format::grid) == texts;
    });
    if (!found.empty()) break;
  }
  return found;
}

Bytes Zip::read(const std::string& member) const {
  const std::string name = source_ + "/" + member;
  const auto found = std::ranges::lower_bound(members_, member);
  if (found == members_.end() || *found != member) {
    throw InputError(source_ + ": the zip has no member " + quote(member));
  }
  const Place& stored = places_[static_cast<std::size_t>(found - members_.begin())];
  const unz64_file_pos place{stored.directory_offset, stored.number};
  const Reader reader(*this);
  unz_file_info64 info{};
  if (unzGoToFilePos64(reader.file, &place) != UNZ_OK ||
      unzGetCurrentFileInfo64(reader.file, &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK) {
    throw InputError(name + ": the zip is damaged");
  }
  if ((info.flag & 1) != 0) throw InputError(name + ": the member is encrypted");
  if (info.compression_method != 0 && info.compression_method != Z_DEFLATED) {
    throw InputError(name + ": only stored and deflated members can be read");
  }
  // Minizip yields no more than the size that is declared, and then checks the sum.
  check_file_size(info.uncompressed_size, name);
  Bytes bytes;
  const auto size = static_cast<unsigned>(info.uncompressed_size);
  char* const out = bytes.room_for(size + 1);
  if (unzOpenCurrentFile(reader.file) != UNZ_OK ||
      std::cmp_not_equal(unzReadCurrentFile(reader.file, out, size), size) ||
      unzCloseCurrentFile(reader.file) != UNZ_OK) {
    throw InputError(name + ": the zip is damaged");
  }
  bytes.set_size(size);
  return bytes;
}

}  // namespace hashlife
