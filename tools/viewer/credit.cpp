#include "viewer/credit.hpp"

namespace hashlife::viewer {

Credit::Credit(const Document& document)
    : metadata_(std::make_shared<const Metadata>(document.metadata)) {
  if (document.metadata != Metadata{} && !document.pattern.empty()) files_cells_ = document.pattern;
}

Credit Credit::described(const Metadata& before, const Metadata& after) const {
  Credit credit = *this;
  Metadata words = metadata();
  const auto take = [&](auto field, bool& own) {
    if (before.*field == after.*field) return;
    words.*field = after.*field;
    own = true;
  };
  take(&Metadata::name, credit.own_name_);
  take(&Metadata::author, credit.own_author_);
  take(&Metadata::comments, credit.own_comments_);
  credit.metadata_ = std::make_shared<const Metadata>(std::move(words));
  return credit;
}

/// The author moves to a comment, which says what the pattern was edited from.
Metadata Credit::reworded() const {
  const std::string mark = " (edited)";
  const std::string opening = "Edited from ";
  Metadata words = metadata();
  const std::string name = own_name_ ? "" : words.name;
  const std::string author = own_author_ ? "" : std::exchange(words.author, "");
  const bool has_comments = !own_comments_ && !words.comments.empty();
  if (author.empty() && has_comments && words.comments[0].starts_with(opening)) return words;
  if (author.empty() && name.empty() && !has_comments) return words;

  if (!name.empty() && !name.ends_with(mark)) words.name += mark;
  std::string source = opening + (name.empty() ? "a pattern" : name);
  if (!author.empty()) source += " (" + author + ")";
  source += has_comments ? ", of which the comments were:" : ".";
  words.comments.insert(words.comments.begin(), source);
  return words;
}

Credit Credit::edited(const Pattern& before, const Pattern& kept) const {
  if (!files_cells_) return *this;
  // Once the pattern has run, any of its cells may descend from the file's.
  const bool has_run = files_cells_->generation() != before.generation();
  const Pattern left = has_run ? kept : kept & *files_cells_;
  Credit credit = *this;
  if (left.empty()) {
    Metadata words;
    if (own_name_) words.name = metadata().name;
    if (own_author_) words.author = metadata().author;
    if (own_comments_) words.comments = metadata().comments;
    credit.metadata_ = std::make_shared<const Metadata>(std::move(words));
    credit.files_cells_.reset();
    return credit;
  }
  if (!reworded_) credit.metadata_ = std::make_shared<const Metadata>(reworded());
  credit.reworded_ = true;
  credit.files_cells_ = left;
  return credit;
}

Credit Credit::carried_to(const Pattern& cells) const {
  Credit credit = *this;
  if (files_cells_) credit.files_cells_ = cells;
  return credit;
}

}  // namespace hashlife::viewer
