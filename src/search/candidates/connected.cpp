#include <algorithm>
#include <limits>

#include "analysis/objects/apgcode.hpp"
#include "base/hash_map.hpp"
#include "hashlife/error.hpp"
#include "search/candidates/candidates.hpp"
#include "search/candidates/shapes.hpp"

namespace hashlife {
namespace {

/// Redelmeier's method (1981), which makes each connected set once, up to translation. The sets of
/// a smaller size are numbered, and each stands for all that are grown from it.
///
/// A bookmark's place has a character for each cell beyond the numbered ones, which counts from ' '
/// the choices for that cell that were passed over. A cell has under 60. Databases hold it.
class Grower {
 public:
  Grower(const SearchSettings& settings, bool diagonal, const Batch& batch,
         CandidateVisitor* visitor)
      : size_(static_cast<std::size_t>(settings.cells)),
        diagonal_(diagonal),
        symmetries_(symmetries_of(settings.rule)),
        range_(batch.range),
        visitor_(visitor),
        start_(batch.place) {
    // Each number then stands for a few hundred patterns, unless counting them would take too long.
    numbered_size_ = static_cast<std::size_t>(
        std::clamp(settings.cells - (diagonal_ ? 4 : 5), 1, diagonal_ ? 7 : 10));
    seen_[Cell{}] = true;
    grow({Cell{}});
  }

  /// How many numbers there are, or at least the end of the range.
  [[nodiscard]] std::int64_t count() const { return count_; }
  /// Where the visitor ended it, if it did.
  [[nodiscard]] const std::optional<Bookmark>& end() const { return end_; }

 private:
  void grow(Cells untried) {
    const bool beyond = cells_.size() >= numbered_size_;
    std::size_t passed = 0;
    if (beyond && !start_.empty()) {
      passed = std::min(static_cast<std::size_t>(start_.front() - ' '), untried.size());
      untried.resize(untried.size() - passed);
      start_.erase(0, 1);
    }
    for (; !untried.empty() && going_; ++passed) {
      cells_.push_back(untried.back());
      choices_.push_back(static_cast<char>(' ' + passed));
      untried.pop_back();
      if (cells_.size() == numbered_size_) ++count_;
      const bool wanted = cells_.size() != numbered_size_ || count_ > range_.first;
      going_ = count_ <= range_.end;
      if (wanted && going_) cells_.size() == size_ ? report() : grow_round_last(untried);
      choices_.pop_back();
      cells_.pop_back();
    }
  }

  void grow_round_last(const Cells& untried) {
    Cells next = untried;
    for (int i = 0; i < 9; ++i) {
      const Cell cell = cells_.back() + Cell{i % 3 - 1, i / 3 - 1};
      if ((diagonal_ || i % 2 == 1) && cell > Cell{} && seen_.try_emplace(cell).second) {
        next.push_back(cell);
      }
    }
    grow(next);
    for (std::size_t i = untried.size(); i < next.size(); ++i) seen_.erase(next[i]);
  }

  void report() {
    Cells cells = normalised(cells_);
    if (!is_canonical(cells, symmetries_, {std::ssize(cells), std::ssize(cells)})) return;
    going_ = visitor_->visit({count_ - 1, std::move(cells)});
    if (!going_) end_ = {count_ - 1, choices_.substr(numbered_size_)};
  }

  std::size_t size_;
  bool diagonal_;
  std::vector<Symmetry> symmetries_;
  Range range_;
  CandidateVisitor* visitor_;
  std::string start_;  // What is left of the place at which the first number begins.
  std::size_t numbered_size_;
  Cells cells_;          // In the order of growth.
  std::string choices_;  // For each of those.
  HashMap<Cell, bool> seen_;
  std::int64_t count_ = 0;
  bool going_ = true;
  std::optional<Bookmark> end_;
};

/// Polyominoes or polyplets, once for each class under translation and the rule's symmetries.
class ConnectedSets final : public Candidates {
 public:
  ConnectedSets(const SearchSettings& settings, bool diagonal)
      : Candidates(settings), diagonal_(diagonal) {
    check_frame_fits_grid();
    if (settings.cells < 1 || settings.cells > 24) {
      throw InputError("a connected pattern can have from 1 to 24 cells");
    }
    constexpr std::int64_t all = std::numeric_limits<std::int64_t>::max();
    count_ = Grower(settings, diagonal, {{all, all}, {}}, nullptr).count();
  }

  [[nodiscard]] std::string description() const override {
    return (diagonal_ ? "polyplets of " : "polyominoes of ") + std::to_string(settings_.cells);
  }
  [[nodiscard]] std::optional<std::int64_t> work() const override { return count_; }
  [[nodiscard]] std::int64_t batch_length() const override { return 8; }

  std::optional<Bookmark> for_each(const Batch& batch, CandidateVisitor& visitor) const override {
    return Grower(settings_, diagonal_, batch, &visitor).end();
  }

 private:
  [[nodiscard]] Cell frame() const override { return {settings_.cells, settings_.cells}; }

  bool diagonal_;
  std::int64_t count_ = 0;
};

}  // namespace

std::unique_ptr<Candidates> connected_candidates(const SearchSettings& settings,
                                                 bool through_corners) {
  return std::make_unique<ConnectedSets>(settings, through_corners);
}

}  // namespace hashlife
