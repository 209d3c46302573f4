// From a Pattern to a file.
#include "base/output_file.hpp"
#include "base/strings.hpp"
#include "engine/engine.hpp"
#include "formats/codec.hpp"
#include "hashlife/error.hpp"
#include "hashlife/files.hpp"
#include "rules/definition.hpp"
#include "rules/rule_file.hpp"

namespace hashlife {
namespace {

const Codec& writable(Format format) {
  const Codec& codec = codec_for(format);
  if (codec.write == nullptr) {
    throw InputError("the " + std::string(codec.name) +
                     " format can be read but not written; try "
                     ".rle, .mc, .mcl, .cells, .lif or .csv");
  }
  return codec;
}

const Codec& codec_to_write(const std::filesystem::path& path, const WriteOptions& options) {
  if (const std::optional<Format> format = options.format ? options.format : format_of_path(path)) {
    return writable(*format);
  }
  if (!path.has_extension()) return rle_codec;
  throw InputError(path.string() +
                   ": the extension names no format; use .rle, .mc, .cells, .lif "
                   "or .csv, or name the format");
}

/// Marks may be left out, with a warning, since the rest is still the same pattern.
void check_holds_states(const Codec& codec, const Rule& rule) {
  if ((codec.holds & Codec::states) != 0 || rule.has_marks() ||
      rule.family() == Rule::Family::two_state) {
    return;
  }
  if (rule.states() > 2 || (codec.holds & Codec::rule) != 0 || codec.format == Format::apgcode) {
    throw InputError(std::string(codec.name) + " cannot hold the states of the rule " +
                     rule.full_name() + "; save it as .rle, .mc or .mcl");
  }
}

std::vector<std::string> losses(const Codec& codec, const Pattern& pattern,
                                const Writing& writing) {
  const auto& rule_file = pattern.rule().definition().file;
  std::string lost;
  const auto check = [&](Codec::Holds part, bool present, const std::string& what) {
    if (present && (codec.holds & part) == 0) lost += (lost.empty() ? "" : ", ") + what;
  };
  check(Codec::text, !writing.metadata.name.empty(), "name");
  check(Codec::text, !writing.metadata.author.empty(), "author");
  check(Codec::text, !writing.metadata.comments.empty(), "comments");
  check(Codec::rule, pattern.rule() != Rule(), "rule (" + pattern.rule().name() + ")");
  check(Codec::states, Access(pattern).planes(pattern).size() > 1, "marks");
  if (codec.format != Format::rle) {
    check(Codec::nothing, rule_file && rule_file->embedded, "rule file, which came within it");
  }
  check(Codec::position, writing.box.x != 0 || writing.box.y != 0, "position");
  check(Codec::generation, pattern.generation() != 0, "generation");

  std::vector<std::string> warnings;
  if (!lost.empty()) {
    warnings.push_back(std::string(codec.name) + " cannot hold the pattern's " + lost);
  }
  const bool places_cells =
      (codec.holds & Codec::position) != 0 && codec.format != Format::macrocell;
  if (places_cells && writing.reach() > 1'000'000'000) {
    warnings.emplace_back(
        "Golly reads cells beyond 10^9 from the origin only from macrocell (.mc)");
  }
  if (codec.format != Format::macrocell) return warnings;
  if (strobes(pattern.rule().table())) {
    warnings.emplace_back(
        "Golly opens no macrocell whose rule makes the background flash; use RLE");
  }
  if (pattern.generation().str().size() + std::string_view("#G \n").size() > longest_golly_line) {
    warnings.emplace_back("Golly opens no macrocell whose generation has so many digits");
  }
  return warnings;
}

std::vector<std::string> write_with(const Pattern& pattern, const Codec& codec,
                                    const Metadata& metadata, bool gzip, bool may_repeat,
                                    const Sink::Consumer& consumer) {
  const Rule& rule = pattern.rule();
  check_holds_states(codec, rule);
  const bool drops_marks = rule.has_marks() && (codec.holds & Codec::states) == 0;
  const Pattern held =
      drops_marks ? pattern.with_rule(with_marks(rule, Rule::Family::two_state)) : pattern;
  const Access access(pattern);
  Writing writing = access.store().build([&] { return Writing::of(access, held, metadata); });
  writing.box = held.extent().value_or(Rect{});
  writing.may_repeat = may_repeat;
  write_through(consumer, gzip, [&](Sink& out) { codec.write(writing, out); });
  return losses(codec, pattern, writing);
}

}  // namespace

std::vector<std::string> save(const Pattern& pattern, const std::filesystem::path& path,
                              const WriteOptions& options) {
  const Codec& codec = codec_to_write(path, options);
  const auto attempt = [&](bool may_repeat) {
    OutputFile file(path);
    std::vector<std::string> warnings =
        write_with(pattern, codec, options.metadata, to_lower(path.extension().string()) == ".gz",
                   may_repeat, [&](std::string_view bytes) { file.write(bytes); });
    file.commit();
    return warnings;
  };
  // A file can be begun again once the tables have made room, but a pipe needs the room first.
  const Access access(pattern);
  if (is_replaceable(path)) {
    int tries = 0;
    return access.store().build([&] { return attempt(++tries > 1); });
  }
  constexpr std::size_t work_for_each_byte = 16;
  if (std::cmp_less(process_memory::spare_bytes(),
                    work_for_each_byte * access.store().used_bytes())) {
    access.store().shrink();
  }
  return attempt(true);
}

void check_can_save(const std::filesystem::path& path, const WriteOptions& options) {
  std::ignore = codec_to_write(path, options);
  check_can_write(path);
}

void check_can_save(const Pattern& pattern, const std::filesystem::path& path,
                    const WriteOptions& options) {
  check_holds_states(codec_to_write(path, options), pattern.rule());
  check_can_write(path);
}

std::string to_text(const Pattern& pattern, const WriteOptions& options) {
  std::string text;
  write_with(pattern, writable(options.format.value_or(Format::rle)), options.metadata, false, true,
             [&](std::string_view bytes) { text += bytes; });
  return text;
}

}  // namespace hashlife
