#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "analysis/objects/far_object.hpp"
#include "analysis/objects/recogniser.hpp"

namespace hashlife {

/// Gives ships their lanes and timings. Not thread-safe.
class TrackFinder {
 public:
  /// The recogniser is that of the ships, and must outlive this.
  TrackFinder(Rule rule, const ObjectRecogniser& recogniser)
      : rule_(std::move(rule)), recogniser_(recogniser) {}

  /// Empty if no turn of the square takes its code's picture to one of its phases.
  [[nodiscard]] std::optional<Track> track_of(const FarObject& ship);

 private:
  /// This symmetry takes the code's picture to this phase.
  struct Likeness {
    Symmetry symmetry;
    std::size_t phase;
  };
  [[nodiscard]] std::vector<Likeness> likenesses_of(const Species& species);

  Rule rule_;
  const ObjectRecogniser& recogniser_;
  std::vector<Symmetry> symmetries_;  // The rule's, once they are wanted.
  std::map<std::shared_ptr<const Species>, std::vector<Likeness>> likenesses_;
};

}  // namespace hashlife
