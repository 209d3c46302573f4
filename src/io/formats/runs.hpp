// The cell data of RLE.
#pragma once

#include <cstdint>

#include "engine/quadtree/builder.hpp"
#include "io/formats/codec.hpp"

namespace hashlife {

inline constexpr int states_per_letter = 24;

/// Reads runs such as 3o2b$ line by line. Counts may be split between lines.
class RunReader {
 public:
  RunReader(const Text& text, Reading& reading, const Point& origin);

  /// Returns the position of the closing ! if the line has it, and null otherwise.
  const char* read(std::string_view line);

  /// The rows that have been started.
  [[nodiscard]] std::int64_t rows() const { return y_ + 1; }

  /// Sets the reading's cells. Fails if the data ended inside a run.
  void finish();

 private:
  const char* read_short_runs(const char* at, const char* end);
  void end_letter(const char* at);
  void read_symbol(const char* at);
  void add_cells(std::int64_t state, const char* at);
  [[nodiscard]] std::int64_t take_count(std::int64_t position, const char* at);

  const Text& text_;
  Reading& reading_;
  PlaneBuilder builder_;
  int states_;
  std::int64_t x_ = 0;
  std::int64_t y_ = 0;
  std::int64_t count_ = 0;
  bool counting_ = false;
  std::int64_t state_prefix_ = 0;
  const char* last_symbol_ = nullptr;
};

}  // namespace hashlife
