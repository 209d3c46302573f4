#include "search/candidates/pattern_feed.hpp"

#include <absl/strings/escaping.h>

#include "base/limits.hpp"
#include "engine/pattern/snapshots.hpp"
#include "hashlife/error.hpp"
#include "io/sources/soup.hpp"
#include "search/candidates/shapes.hpp"

namespace hashlife {
namespace {

constexpr std::size_t most_batch_bytes = std::size_t{1} << 17;
constexpr std::int64_t most_batch_patterns = 500;

}  // namespace

Document read_fed_pattern(const Universe& universe, const std::string& text, std::int64_t number,
                          const ReadOptions& options) {
  const std::string name = "pattern " + std::to_string(number + 1);
  if (text.size() > PatternSplitter::max_bytes) {
    throw InputError(name + ": a search takes up to 2 MiB of text for a pattern");
  }
  const std::string source = text.substr(0, text.find('\n'));
  if (source.size() + 1 < text.size() || !names_soup(source)) {
    return parse(universe, text, options, name);
  }
  try {
    Document soup = parse(universe, soup_rle(source), options, source);
    soup.metadata.name = source;
    return soup;
  } catch (const InputError& error) {
    throw InputError(name + ": " + error.what());
  }
}

bool PatternFeed::read_ahead(std::size_t count, int milliseconds) {
  // An endless input that holds no pattern must not keep the caller here.
  for (int reads = 0; splitter_.ready().size() < count && reads < 64; ++reads) {
    const std::optional<std::string> text = input_.read(reads == 0 ? milliseconds : 0);
    if (!text) break;
    splitter_.add(*text);
    if (input_.ended()) splitter_.end();
  }
  return splitter_.ready().size() >= count;
}

bool PatternFeed::wait_for(std::size_t count) {
  constexpr int patience_ms = 50;
  while (true) {
    check_stop();
    if (read_ahead(count, patience_ms)) return true;
    if (input_.ended()) return false;
  }
}

std::string PatternFeed::take_pattern() {
  std::string text = std::move(splitter_.ready().front());
  splitter_.ready().pop_front();
  digest_.add(std::to_string(text.size()) + ":").add(text);
  ++taken_;
  return text;
}

Rule PatternFeed::first_rule(const ReadOptions& options) {
  const Universe universe({std::size_t{64} << 20, 1});
  std::size_t bytes = 0;
  for (std::size_t i = 0; bytes < most_batch_bytes && wait_for(i + 1); ++i) {
    const std::string& text = splitter_.ready()[i];
    try {
      Rule rule = read_fed_pattern(universe, text, 0, options).pattern.rule();
      check_two_states(rule);
      return rule;
    } catch (const InputError&) {
      bytes += text.size();  // It is reported in its turn.
    }
  }
  return parse(universe, "o!", {std::nullopt, options.rule, options.grid}).pattern.rule();
}

void PatternFeed::resume(const InputMark& earlier, const DoneRanges& done) {
  Batch* last = nullptr;
  while (taken_ < earlier.patterns && wait_for(1)) {
    const std::int64_t number = taken_;
    std::string text = take_pattern();
    if (first_undone(done, number) != number) continue;
    if (last == nullptr || last->range.end != number ||
        std::ssize(last->patterns) == most_batch_patterns) {
      last = &held_.try_emplace(number, Batch{{number, number}, {}}).first->second;
    }
    last->patterns.push_back(std::move(text));
    ++last->range.end;
  }
  if (earlier.patterns > 0 && mark().digest != earlier.digest) {
    throw InputError(input_.name() + " does not start with the " +
                     std::to_string(earlier.patterns) +
                     " patterns that the database has seen, so the search cannot be resumed; a "
                     "pipe must give them all again");
  }
}

std::optional<Batch> PatternFeed::next_batch(std::int64_t from) {
  if (const auto held = held_.lower_bound(from); held != held_.end()) return held->second;
  // The first are small, so that a short list is shared among the threads.
  const std::int64_t most = std::min(most_batch_patterns, 4 + taken_ / 16);
  Batch batch{{taken_, taken_}, {}};
  for (std::size_t bytes = 0;
       std::ssize(batch.patterns) < most && bytes < most_batch_bytes && read_ahead(1, 0);) {
    bytes += batch.patterns.emplace_back(take_pattern()).size();
  }
  batch.range.end = taken_;
  if (input_.ended() && splitter_.ready().empty()) total_ = taken_;
  if (batch.patterns.empty()) return total_ ? std::nullopt : std::optional(batch);
  return held_[batch.range.first] = batch;
}

InputMark PatternFeed::mark() const {
  const Sha256::Digest digest = Sha256(digest_).finish();
  return {taken_,
          absl::BytesToHexString({reinterpret_cast<const char*>(digest.data()), digest.size()})};
}

}  // namespace hashlife
