#include "hashlife/find.hpp"

#include "analysis/contents/live_cells.hpp"
#include "analysis/contents/match_tree.hpp"
#include "base/limits.hpp"
#include "engine/pattern/engine.hpp"
#include "hashlife/error.hpp"
#include "hashlife/limits.hpp"

namespace hashlife {

struct Matches::State {
  Pattern pattern;
  Needle needle;
  MatchTree tree;
  Integer count;
};

const Integer& Matches::count() const { return state_->count; }
std::optional<std::int64_t> Matches::period() const { return state_->needle.period; }

void Matches::for_each(const std::function<bool(const Match&)>& visit) const {
  state_->tree.for_each([&](const Point& frame, std::size_t number) {
    const NeedleForm& form = state_->needle.forms[number];
    return visit({{frame.x + 1, frame.y + 1}, form.symmetry, form.phase});
  });
}

std::optional<Pattern> Matches::replaced_by(const Pattern& replacement,
                                            const Control& control) const try {
  const Limits limits(control);
  const Needle& needle = state_->needle;
  const Access access(state_->pattern);
  const auto stamped = [&](const std::vector<Cells>& stamps) {
    Store& store = access.store();
    return access.pattern(store.build([&] { return state_->tree.stamped(store, stamps); }),
                          needle.rule);
  };
  const Pattern added = stamped(needle.forms_of(replacement));
  std::vector<Cells> matched;
  matched.reserve(needle.forms.size());
  for (const NeedleForm& form : needle.forms) matched.push_back(form.cells);
  return (state_->pattern - stamped(matched)) | added;
} catch (const Stopped&) {
  return std::nullopt;
}

std::optional<Matches> find_matches(const Pattern& needle, const Pattern& pattern,
                                    const FindOptions& options, const Control& control) try {
  const Pattern live = live_cells_on_plane(pattern);
  const Limits limits(control);
  const Needle forms(needle, live, options.exact);
  const Access access(live);
  return access.store().build([&] {
    MatchTree tree(access.store(), access.tree(live), forms);
    Integer count = tree.count();
    return Matches(std::make_shared<const Matches::State>(
        Matches::State{pattern, forms, std::move(tree), std::move(count)}));
  });
} catch (const Stopped&) {
  return std::nullopt;
}

}  // namespace hashlife
