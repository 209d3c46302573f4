#include <filesystem>
#include <fstream>
#include <sstream>

#include "fuzz/targets.hpp"
#include "support/catch.hpp"

namespace hashlife::testing {

TEST_CASE("each input kept from fuzzing is accepted or refused, as its name says") {
  for (const fuzz::Target& target : fuzz::targets()) {
    const std::filesystem::path folder = std::filesystem::path(FUZZ_INPUTS) / target.name;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      const std::filesystem::path& path = entry.path();
      CAPTURE(path);
      std::ostringstream input;
      input << std::ifstream(path, std::ios::binary).rdbuf();
      CHECK(target.run(input.str()) == path.filename().string().starts_with("good-"));
    }
  }
}

}  // namespace hashlife::testing
