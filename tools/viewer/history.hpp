#pragma once

#include <algorithm>
#include <deque>
#include <string>
#include <utility>

namespace hashlife::viewer {

/// A value, with the values that undo and redo lead to. Not thread-safe.
template <class Value>
class History {
 public:
  static constexpr std::size_t max_undos = 1000;

  explicit History(Value first) : present_(std::move(first)) {}

  [[nodiscard]] const Value& present() const { return present_; }
  /// For changes that are no step of their own.
  [[nodiscard]] Value& present() { return present_; }

  /// The present if it passes the test, or else the first to pass that undo leads to. May be null.
  template <class Test>
  [[nodiscard]] const Value* latest(const Test& test) const {
    if (test(present_)) return &present_;
    const auto step = std::ranges::find_if(past_.rbegin(), past_.rend(), test, &Step::value);
    return step == past_.rend() ? nullptr : &step->value;
  }

  /// `label` names the change, as in "Undo LABEL".
  void commit(Value next, std::string label) {
    past_.push_back({present_, std::move(label)});
    present_ = std::move(next);
    future_.clear();
    if (past_.size() > max_undos) past_.pop_front();
  }

  void undo() { shift(past_, future_); }
  void redo() { shift(future_, past_); }
  /// Keeps only the present.
  void forget() {
    past_.clear();
    future_.clear();
  }
  [[nodiscard]] bool has_steps() const { return !past_.empty() || !future_.empty(); }

  /// Empty if there is nothing to undo, or to redo.
  [[nodiscard]] std::string undo_label() const { return past_.empty() ? "" : past_.back().label; }
  [[nodiscard]] std::string redo_label() const {
    return future_.empty() ? "" : future_.back().label;
  }

 private:
  struct Step {
    Value value;
    std::string label;
  };

  void shift(std::deque<Step>& from, std::deque<Step>& to) {
    if (from.empty()) return;
    to.push_back({present_, from.back().label});
    present_ = std::move(from.back().value);
    from.pop_back();
  }

  Value present_;
  std::deque<Step> past_;
  std::deque<Step> future_;
};

}  // namespace hashlife::viewer
