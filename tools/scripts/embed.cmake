# Writes OUTPUT, a C++ source that defines hashlife::FUNCTION() to return the files in FILES, which
# are separated by "|". Run it with cmake -P.
string(REPLACE "|" ";" files "${FILES}")
set(entries "")
foreach(file IN LISTS files)
  get_filename_component(name "${file}" NAME)
  file(READ "${file}" hex HEX)
  string(LENGTH "${hex}" digits)
  math(EXPR size "${digits} / 2")
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include <span>
#include <string_view>
#include <utility>

namespace hashlife {
using EmbeddedFile = std::pair<std::string_view, std::string_view>;
std::span<const EmbeddedFile> ${FUNCTION}() {
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}
}  // namespace hashlife
")
