// The values in a certificate. Every key must be known, so that none can ride along unchecked.
#pragma once

#include <nlohmann/json.hpp>
#include <sstream>

#include "plane.hpp"

namespace checker {

inline bool consists_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

/// A JSON value, with its path for the sake of errors.
struct Value {
  const nlohmann::json* json;
  std::string path;

  void expect(bool holds, const std::string& what) const {
    if (holds) return;
    throw std::invalid_argument((path.empty() ? "the file" : path) + " must be " + what);
  }
  /// For an object, all of whose keys are going to be read.
  void expect_keys(std::size_t count) const {
    expect(json->is_object() && json->size() <= count, "an object with no unknown key");
  }
  [[nodiscard]] Value operator[](const std::string& key) const {
    expect(json->contains(key), "an object with the key \"" + key + "\"");
    return {&json->at(key), path + "." + key};
  }
  [[nodiscard]] std::vector<Value> list(std::size_t least, std::size_t most = 1 << 24) const {
    expect(json->is_array() && least <= json->size() && json->size() <= most,
           "a list of " + std::to_string(least) + " to " + std::to_string(most) + " items");
    std::vector<Value> all;
    for (const auto& item : *json) {
      all.push_back({&item, path + "[" + std::to_string(all.size()) + "]"});
    }
    return all;
  }
  [[nodiscard]] std::string text() const {
    expect(json->is_string() && json->get<std::string>().size() <= 1000, "at most 1000 characters");
    return json->get<std::string>();
  }
  [[nodiscard]] Integer integer() const {
    expect(json->is_number_integer() || json->is_string(), "an integer");
    const std::string all = json->is_string() ? text() : json->dump();
    const std::string digits = all.substr(all.starts_with('-') ? 1 : 0);
    expect(consists_of(digits, "0123456789") && (digits[0] != '0' || all == "0"), "an integer");
    return Integer(all);
  }
  [[nodiscard]] Integer at_least(int least) const {
    expect(integer() >= least, "at least " + std::to_string(least));
    return integer();
  }
  [[nodiscard]] std::size_t below(std::size_t count) const {
    expect(at_least(0) < count, "less than " + std::to_string(count));
    return static_cast<std::size_t>(integer());
  }
  [[nodiscard]] Vector vector() const { return {list(2, 2)[0].integer(), list(2, 2)[1].integer()}; }

  [[nodiscard]] Pattern pattern(Plane& plane) const {
    expect_keys(2);
    Patterns lines(1);  // Number 0 is the empty square.
    for (const Value& line : (*this)["macrocell"].list(0)) {
      lines.push_back(consists_of(line.text(), ".*$") ? line.leaf(plane)
                                                      : line.branch(lines, plane));
    }
    return plane.tight(lines.back()).moved((*this)["corner"].vector());
  }

  /// Rows of . and *, each ended by $.
  [[nodiscard]] Pattern leaf(Plane& plane) const {
    std::vector<std::string> rows;
    std::istringstream all(text());
    for (std::string row; std::getline(all, row, '$'); rows.push_back(row)) {
      expect(row.size() <= 8 && rows.size() < 8, "at most 8 cells by 8");
    }
    const auto square = [&](const auto& self, std::size_t x, std::size_t y, std::size_t h) -> Node {
      if (h == 0) return y < rows.size() && x < rows[y].size() && rows[y][x] == '*' ? alive : dead;
      return plane.join({self(self, x, y, h / 2), self(self, x + h, y, h / 2),
                         self(self, x, y + h, h / 2), self(self, x + h, y + h, h / 2)});
    };
    return {square(square, 0, 0, 4), 3, {}};
  }

  /// A level, and the numbers of four earlier lines.
  [[nodiscard]] Pattern branch(const Patterns& lines, Plane& plane) const {
    std::istringstream words(text());
    int level = 0;
    expect(consists_of(text(), "0123456789 ") && words >> level && level > 3, "a leaf or a branch");
    Quarters quarters{};
    for (Node& quarter : quarters) {
      std::size_t n = 0;
      expect(words >> n && n < lines.size() && (n == 0 || lines[n].level == level - 1),
             "made of four earlier lines of the level below");
      quarter = lines[n].node;
    }
    expect(words.eof(), "five numbers");
    return {plane.join(quarters), checked_level(level), {}};
  }
};

}  // namespace checker
