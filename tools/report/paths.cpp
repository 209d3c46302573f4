#include "report/paths.hpp"

namespace hashlife::report {

std::filesystem::path real_path(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return real_path(a) == real_path(b) || std::filesystem::equivalent(a, b, ignored);
}

bool is_read_from(const std::string& source, const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  std::string file = source == "-" ? "/dev/stdin" : source;
  while (!std::filesystem::exists(file, ignored)) {
    const std::size_t mark = file.find_last_of("/:#");
    if (mark == std::string::npos) return false;
    file.erase(mark);
  }
  return is_same_file(file, path);
}

}  // namespace hashlife::report
