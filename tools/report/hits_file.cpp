#include "report/hits_file.hpp"

#include <absl/strings/ascii.h>

#include <filesystem>

#include "hashlife/error.hpp"
#include "hashlife/files.hpp"
#include "report/paths.hpp"

namespace hashlife::report {

void check_hits_file(const std::string& path, const std::vector<std::string>& inputs) {
  namespace fs = std::filesystem;
  const std::string extension = absl::AsciiStrToLower(fs::path(path).extension().string());
  for (const char* const other :
       {".gz", ".mc", ".mcl", ".cells", ".lif", ".life", ".l06", ".apg", ".csv"}) {
    if (extension == other) throw InputError(path + ": hits are written as plain RLE");
  }
  for (const std::string& input : inputs) {
    // A database need not exist yet.
    if (is_same_file(input, path) || is_read_from(input, path)) {
      throw InputError(path + ": the hits would overwrite a file that the search reads");
    }
  }
  check_can_write(path);
}

}  // namespace hashlife::report
