#include <algorithm>

#include "hashlife/error.hpp"
#include "io/sources/catagolue.hpp"
#include "io/sources/soup.hpp"
#include "search/candidates/candidates.hpp"

namespace hashlife {
namespace {

SoupShape shape_of(const SearchSettings& settings) {
  return {settings.width, settings.height, settings.density, settings.symmetry};
}

class Soups final : public Candidates {
 public:
  explicit Soups(const SearchSettings& settings) : Candidates(settings) {
    if (!settings.catagolue.empty() && shape_ != SoupShape{}) {
      throw InputError("Catagolue's symmetries are for soups, and fix their size and density");
    }
    if (!settings.catagolue.empty() && settings.seed.find(':') != std::string::npos) {
      throw InputError("the seed of Catagolue's soups cannot have a colon");
    }
    check_frame_fits_grid();
    shape_.check();
    if (settings.soups < 1) throw InputError("a search needs at least one soup");
  }

  [[nodiscard]] std::string description() const override {
    return settings_.source_of(settings_.seed);
  }
  [[nodiscard]] std::optional<std::int64_t> work() const override { return settings_.soups; }
  [[nodiscard]] std::int64_t batch_length() const override {
    return std::clamp<std::int64_t>(256'000 / (frame().x * frame().y), 1, 1000);
  }

  std::optional<Bookmark> for_each(const Batch& batch, CandidateVisitor& visitor) const override {
    return for_each_number(batch.range, visitor, [&](std::int64_t number) {
      const std::string id = id_of({number, {}});
      return Candidate{number, settings_.catagolue.empty()
                                   ? make_soup(shape_, id)
                                   : catagolue_soup(settings_.catagolue, id)};
    });
  }

  [[nodiscard]] std::string id_of(const Candidate& candidate) const override {
    return settings_.seed + std::to_string(candidate.number);
  }
  [[nodiscard]] std::string title_of(const Find& hit) const override {
    return settings_.source_of(hit.id);
  }

 private:
  [[nodiscard]] Cell frame() const override {
    return settings_.catagolue.empty() ? Cell{settings_.width, settings_.height}
                                       : catagolue_size(settings_.catagolue, settings_.seed);
  }

  SoupShape shape_ = shape_of(settings_);
};

}  // namespace

std::unique_ptr<Candidates> soup_candidates(const SearchSettings& settings) {
  return std::make_unique<Soups>(settings);
}

std::string SearchSettings::source_of(const std::string& id) const {
  if (kind != Kind::soups) return id;
  if (catagolue.empty()) return soup_source(shape_of(*this), id);
  return std::string(soup_prefix) + catagolue + ":" + id;
}

}  // namespace hashlife
