#include <algorithm>

#include "analysis/objects/apgcode.hpp"
#include "hashlife/error.hpp"
#include "search/candidates/candidates.hpp"
#include "search/candidates/shapes.hpp"

namespace hashlife {
namespace {

/// Every pattern that fits a box, once for each class under translation and the rule's symmetries.
/// A pattern's number is its cells as bits, in reading order.
class PatternsInBox final : public Candidates {
 public:
  explicit PatternsInBox(const SearchSettings& settings) : Candidates(settings) {
    check_frame_fits_grid();
    if (std::min(size_.x, size_.y) < 1 || size_.x * size_.y > 49) {
      throw InputError("a box can have from 1 to 49 cells");
    }
  }

  [[nodiscard]] std::string description() const override {
    return "box " + std::to_string(size_.x) + "x" + std::to_string(size_.y);
  }
  [[nodiscard]] std::optional<std::int64_t> work() const override {
    return std::int64_t{1} << size_.x * size_.y;
  }
  [[nodiscard]] std::int64_t batch_length() const override { return 16'384; }

  std::optional<Bookmark> for_each(const Batch& batch, CandidateVisitor& visitor) const override {
    const std::vector<Symmetry> symmetries = symmetries_of(settings_.rule);
    return for_each_number(batch.range, visitor, [&](std::int64_t number) {
      Cells cells;
      for (int i = 0; number >> i != 0; ++i) {
        if ((number >> i & 1) != 0) cells.push_back({i % size_.x, i / size_.x});
      }
      const bool wanted =
          !cells.empty() && box_of(cells).low == Cell{} && is_canonical(cells, symmetries, size_);
      return wanted ? std::optional(Candidate{number, std::move(cells)}) : std::nullopt;
    });
  }

 private:
  [[nodiscard]] Cell frame() const override { return size_; }

  Cell size_{settings_.width, settings_.height};
};

}  // namespace

std::unique_ptr<Candidates> box_candidates(const SearchSettings& settings) {
  return std::make_unique<PatternsInBox>(settings);
}

}  // namespace hashlife
