#pragma once

#include <memory>
#include <optional>

#include "hashlife/formats.hpp"

namespace hashlife::viewer {

/// A pattern's name, author and comments, kept true as its cells are edited. A cheap value.
///
/// What came with a file is reworded at the first edit, and goes with the last of the file's cells.
/// A field that the user has written is left alone.
class Credit {
 public:
  Credit() = default;
  explicit Credit(const Document& document);

  [[nodiscard]] const Metadata& metadata() const { return *metadata_; }

  /// After the user saw `before` and changed some of its fields, to make `after`.
  [[nodiscard]] Credit described(const Metadata& before, const Metadata& after) const;
  /// After an edit that leaves `kept` of the cells `before`, whatever it adds.
  [[nodiscard]] Credit edited(const Pattern& before, const Pattern& kept) const;
  /// After the cells were moved, and are now these.
  [[nodiscard]] Credit carried_to(const Pattern& cells) const;

 private:
  [[nodiscard]] Metadata reworded() const;

  std::shared_ptr<const Metadata> metadata_ = std::make_shared<const Metadata>();
  std::optional<Pattern> files_cells_;  // Those that are left, while any words are a file's.
  bool reworded_ = false;
  bool own_name_ = false;
  bool own_author_ = false;
  bool own_comments_ = false;
};

}  // namespace hashlife::viewer
