#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/objects/apgcode.hpp"
#include "analysis/objects/object.hpp"
#include "base/hash_map.hpp"
#include "base/memory_account.hpp"
#include "engine/kernels/kernel.hpp"
#include "engine/lists/cell_stepper.hpp"
#include "hashlife/analysis.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

/// How hard to look for periods.
struct Effort {
  Time max_period = 0;
  /// Cells that may be stepped in all.
  std::int64_t budget = 0;
  /// A cluster that does not repeat is tried with its neighbours, out to so many ranges.
  std::int64_t max_reach = 0;
  /// The most cells, over all its phases, that one object may have.
  std::int64_t max_cycle_cells = common_cycle_cells;

  static constexpr std::int64_t common_cycle_cells = std::int64_t{1} << 22;
  /// Joins the parts of the common loose objects, such as a pulsar's or a ship's sparks.
  static constexpr std::int64_t common_reach = 9;

  /// Enough to step common ash through a few periods, with some to spare for a rare object.
  [[nodiscard]] static Effort for_ash(Time max_period, std::int64_t cells) {
    constexpr std::int64_t spare = 65536;
    constexpr std::int64_t steps_for_each_cell = 8;
    return {max_period, spare + steps_for_each_cell * cells, common_reach};
  }
};

/// Cells sorted into objects, and the clusters that were not seen to repeat.
struct Separation {
  std::vector<Object> objects;
  std::vector<Cells> leftovers;
  std::int64_t cells_stepped = 0;
};

/// Recognises the objects of one rule by running them, and remembers what it has seen. Every `time`
/// must be even. Long searches may throw Stopped or MemoryError. Not thread-safe.
class ObjectRecogniser {
 public:
  /// The most cells, over all its phases, that one object may have, unless it is found by envelope.
  static constexpr std::int64_t max_cycle_cells = Effort::common_cycle_cells;
  /// What it takes to list a cell and sort it into an object.
  static constexpr std::size_t bytes_per_cell = 112;

  /// Time 0 is an odd generation if `starts_odd`.
  ObjectRecogniser(const Rule& rule, bool starts_odd);

  [[nodiscard]] const Kernel& kernel() const { return kernel_; }
  [[nodiscard]] const CellStepper& stepper() const { return stepper_; }
  [[nodiscard]] bool starts_odd() const { return starts_odd_; }

  /// From now on it answers, and spends effort, just as a new recogniser would. It is only quicker.
  void start_afresh();

  /// Sorts cells into clusters by distance and runs each alone. The objects may yet interact.
  /// Unless `all` is set, it gives up at the first leftover.
  [[nodiscard]] Separation separate(const Cells& cells, Time time, Effort effort, bool all = false);

  /// The same, for clusters of whatever comes close in the next effort.max_period generations. This
  /// is slower, but finds oscillators whose parts are far apart, such as glider loops.
  [[nodiscard]] Separation separate_by_envelope(const Cells& cells, Time time, Effort effort);

  /// For each of the cells, which are in order, a label that it shares with whatever comes close in
  /// the next effort.max_period generations; or in as many as the budget pays for.
  [[nodiscard]] std::vector<std::uint32_t> envelope_labels(const Cells& cells,
                                                           Effort& effort) const;

  /// Appends the objects of cells that repeat as a whole. False if they were not seen to repeat.
  bool identify(std::span<const Cell> cluster, Time time, Effort& effort,
                std::vector<Object>& objects);

  /// As Catagolue lists it, which is ov_ and the size for an object too large to spell out.
  [[nodiscard]] const std::string& apgcode(const Species& species) const;
  /// In full, whatever the size.
  [[nodiscard]] std::string apgcode(const Cycle& cycle) const;
  /// Empty unless the rule is Life and the object is a common one.
  [[nodiscard]] std::string name(std::string_view apgcode) const;

  /// Commonest first.
  [[nodiscard]] std::vector<CensusEntry> census(std::span<const Object> objects) const;

 private:
  /// What became of a cluster whose first cell is at the origin.
  struct Finding {
    // What is known since start_afresh(), if `pattern` is the present one.
    std::int64_t pattern = -1;
    Time periods_tried = 0;
    bool repeats = false;
    // The record of a run: the parts if it repeated, how far it went, and the cells stepped.
    std::vector<std::shared_ptr<const Species>> parts;
    Time generations = 0;
    std::int64_t cost = 0;
  };

  [[nodiscard]] Cells envelope_on_tiles(const Cells& cells, Effort& effort) const;
  [[nodiscard]] Cells envelope_in_lists(const Cells& cells, Effort& effort) const;
  void seek_cycle(Finding& finding, Effort& effort);
  void forget_rare_clusters();

  Kernel kernel_;
  CellStepper stepper_;
  bool starts_odd_;
  Rule rule_;
  ApgcodeWriter codes_;
  mutable HashMap<Cells, std::string> known_codes_;  // By a cycle's phase of least population.
  mutable std::size_t cells_coded_ = 0;
  HashMap<Cells, Finding> findings_;
  std::int64_t pattern_ = 0;
  std::size_t cells_remembered_ = 0;  // For the present pattern.
  std::size_t cells_stored_ = 0;      // For all.
  Cells key_;
};

/// Puts the commonest first, and equals in order of code.
void sort_census(std::vector<CensusEntry>& census);

}  // namespace hashlife
