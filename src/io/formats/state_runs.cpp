// Runs of many states, as RLE and MCell write them.
#include "engine/quadtree/scan.hpp"
#include "io/formats/codec.hpp"
#include "io/formats/runs.hpp"

namespace hashlife {

void write_state_runs(const Writing& writing, Sink& out, std::string_view prefix, char first_high,
                      std::string_view end) {
  constexpr std::size_t longest_line = 70;
  std::string line(prefix);
  const auto add = [&](std::int64_t count, std::string_view symbol) {
    if (count == 0) return;
    const std::string digits = count > 1 ? std::to_string(count) : "";
    if (line.size() + digits.size() + symbol.size() > longest_line) {
      out << line << '\n';
      line = prefix;
    }
    line.append(digits).append(symbol);
  };
  std::int64_t x = 0;
  std::int64_t y = 0;
  for_each_state_run(
      writing.store, writing.states, {writing.box.x, writing.box.y},
      [&](const Run& run, int state) {
        if (run.y != y) x = 0;
        add(run.y - std::exchange(y, run.y), "$");
        add(run.x - std::exchange(x, run.x + run.length), ".");
        const int high = (state - 1) / states_per_letter;
        const std::array letters{static_cast<char>(first_high + high - 1),
                                 static_cast<char>('A' + (state - 1) % states_per_letter)};
        add(run.length, std::string_view(letters.data(), 2).substr(high > 0 ? 0 : 1));
      });
  add(1, end);
  out << line << '\n';
}

}  // namespace hashlife
