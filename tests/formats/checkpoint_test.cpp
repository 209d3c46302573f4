#include <filesystem>
#include <random>

#include "support/catch.hpp"

namespace hashlife::testing {
namespace {

struct ScratchFile {
  ScratchFile() = default;
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() {
    std::error_code ignored;
    std::filesystem::remove(path, ignored);
  }

  std::filesystem::path path = std::filesystem::temp_directory_path() /
                               ("hashlife-" + std::to_string(std::random_device()()) + ".mc");
};

}  // namespace

TEST_CASE("every checkpoint on the way holds the true cells of its generation", "[formats]") {
  const char* const rule =
      GENERATE("B3/S23", "B013568/S01", "B3/S23:T2000,900", "B3/S23:T0,256", "B01/S4V:K600*,500");
  CAPTURE(rule);
  const Pattern start = random_pattern(Universe(), 90, 90, 0.4, "a")
                            .shift(-45, -45)
                            .with_rule(Rule(rule))
                            .with_generation(7);
  const Integer generations = start.rule().table()[0] ? 600 : 3000;
  const ScratchFile file;
  CheckpointedRun run(file.path, start, generations);
  std::map<Integer, Pattern> seen;
  Control control;
  control.progress = [&](const Integer& /*done*/) {
    const Pattern saved = load(Universe(), file.path).pattern;
    seen.emplace(saved.generation(), saved);
  };
  run.advance({}, control);

  CHECK(seen.size() >= 2);
  for (const auto& [generation, saved] : seen) CHECK(saved == start.advance(generation - 7));
  CHECK(run.pattern() == start.advance(generations));
  CHECK(CheckpointedRun(file.path, start, generations).pattern().generation() == generations + 7);
}

TEST_CASE("a checkpoint tells apart targets of any size", "[formats]") {
  const ScratchFile file;
  const Pattern glider = pattern("bo$2bo$3o!");
  const Integer far = parse_count("2^40000");
  CHECK(CheckpointedRun(file.path, glider, far).pattern() == glider);
  CHECK(CheckpointedRun(file.path, glider, far).pattern() == glider);
  CHECK(has(message_of([&] { CheckpointedRun(file.path, glider, far + 1); }), "another job"));
}

}  // namespace hashlife::testing
