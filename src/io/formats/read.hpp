// From a file or a text to a Document. Each function throws InputError, naming the source.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hashlife/formats.hpp"
#include "io/files/bytes.hpp"
#include "io/formats/rule_search.hpp"
#include "io/formats/text.hpp"

namespace hashlife {

/// A source's decoded text.
struct DecodedFile {
  /// A zip must hold just one pattern.
  DecodedFile(Bytes raw, std::string its_name);
  DecodedFile(const std::shared_ptr<const Zip>& zip, const std::string& member);

  [[nodiscard]] Text text() const { return {bytes.view(), name, line_index}; }
  /// read_text() of a part of text(), with the warnings of decoding too.
  [[nodiscard]] Document read(const Universe& universe, const Text& part,
                              const ReadOptions& options) const;

  std::string name;
  std::vector<std::string> warnings;
  Bytes bytes;
  std::vector<std::size_t> line_index;
  RulePlaces rule_places;  ///< Its own zip and folder.

 private:
  void decode(Bytes raw);
};

/// Of contents that are in memory; `name` is for messages.
[[nodiscard]] DecodedFile decoded(std::string_view contents, std::string name);
/// Of a file, or of standard input for "-".
[[nodiscard]] DecodedFile decoded_file(const std::string& path);

/// The parts of a text that hold patterns: its code blocks, or else the files that were joined in
/// it.
[[nodiscard]] std::vector<Text> pattern_parts(const Text& text);

/// Divides concatenated RLE, or a list of apgcodes, into its patterns; any other text is one piece.
[[nodiscard]] std::vector<Text> split_patterns(const Text& text);

/// Reads the first of the pattern_parts().
[[nodiscard]] Document read_text(const Universe& universe, const Text& whole,
                                 const ReadOptions& options, RulePlaces places = {});

}  // namespace hashlife
