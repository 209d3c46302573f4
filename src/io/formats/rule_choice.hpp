#pragma once

#include <algorithm>
#include <optional>

#include "hashlife/error.hpp"
#include "io/formats/codec.hpp"
#include "io/formats/rule_search.hpp"

namespace hashlife {

/// The rule that a file names, and the one that the options put in its place. Not
/// thread-safe. Its arguments must outlive it.
class RuleChoice {
 public:
  RuleChoice(const Text& text, const ReadOptions& options, const RulePlaces& places)
      : text_(text), options_(options), places_(places) {}

  /// The rule that says what the file's states mean. Life, if it names none.
  const Rule& own(const Reading& reading) {
    if (!own_ || own_text_ != reading.rule) own_ = find_own(reading);
    own_text_ = reading.rule;
    return *own_;
  }

  int states(const Reading& reading) {
    return std::max(own(reading).states(), options_.rule ? options_.rule->states() : 2);
  }

  Rule chosen(const Reading& reading) {
    Rule rule = options_.rule ? *options_.rule : own(reading);
    try {
      if (!options_.rule && !reading.grid.empty()) rule = rule.with_grid(reading.grid);
    } catch (const InputError& error) {
      text_.fail(place_of(reading), error.what());
    }
    return options_.grid ? rule.with_grid(*options_.grid) : rule;
  }

 private:
  [[nodiscard]] const char* place_of(const Reading& reading) const {
    return reading.rule_at != nullptr ? reading.rule_at : text_.view().data();
  }

  [[nodiscard]] Rule find_own(const Reading& reading) const try {
    if (reading.rule.empty()) return {};
    return rule_or_unknown(reading.rule, places_, text_.locate(place_of(reading), ""));
  } catch (const InputError& error) {
    if (!options_.rule) text_.fail(place_of(reading), error.what());
    return {};
  }

  const Text& text_;
  const ReadOptions& options_;
  const RulePlaces& places_;
  std::optional<Rule> own_;
  std::string_view own_text_;
};

}  // namespace hashlife
