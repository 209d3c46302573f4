#include <algorithm>
#include <array>
#include <vector>

#include "base/strings.hpp"
#include "engine/rules/neighbourhood.hpp"
#include "engine/rules/notation.hpp"

namespace hashlife {
namespace {

struct Shape {
  char letter;
  unsigned cells;
};

// Alan Hensel's letters for one to four neighbours, in alphabetical order, each with one of its
// orientations. The shapes for five to seven are the complements of those for three to one.
constexpr auto shapes = std::to_array<Shape>({
    {'c', 0b100'000'000}, {'e', 0b010'000'000},

    {'a', 0b110'000'000}, {'c', 0b101'000'000}, {'e', 0b010'100'000}, {'i', 0b010'000'010},
    {'k', 0b100'001'000}, {'n', 0b100'000'001},

    {'a', 0b110'100'000}, {'c', 0b101'000'100}, {'e', 0b010'101'000}, {'i', 0b111'000'000},
    {'j', 0b110'001'000}, {'k', 0b100'001'010}, {'n', 0b110'000'100}, {'q', 0b110'000'001},
    {'r', 0b110'000'010}, {'y', 0b101'000'010},

    {'a', 0b111'100'000}, {'c', 0b101'000'101}, {'e', 0b010'101'010}, {'i', 0b110'000'110},
    {'j', 0b110'001'010}, {'k', 0b110'001'100}, {'n', 0b111'000'100}, {'q', 0b110'100'001},
    {'r', 0b110'101'000}, {'t', 0b111'000'010}, {'w', 0b110'001'001}, {'y', 0b110'000'101},
    {'z', 0b110'000'011},
});

/// Counts 0 and 8 have one shape, with no letter.
constexpr char only_shape = ' ';

std::string letters_for(int count) {
  std::string letters;
  for (const Shape& shape : shapes) {
    if (std::popcount(shape.cells) == std::min(count, 8 - count)) letters += shape.letter;
  }
  return letters.empty() ? std::string(1, only_shape) : letters;
}

constexpr std::array<char, neighbourhood_count> letter_of = [] {
  std::array<char, neighbourhood_count> letters{};
  letters.fill(only_shape);
  for (const Shape& shape : shapes) {
    for (const Symmetry symmetry : all_symmetries) {
      const unsigned cells = transform_neighbourhood(shape.cells, symmetry);
      letters[cells] = shape.letter;
      if (std::popcount(cells) < 4) letters[cells ^ moore_mask] = shape.letter;
    }
  }
  return letters;
}();

bool contains(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }

/// All the bytes of the first character, such as a dash that was pasted for a minus sign.
std::string quoted_character(std::string_view text) {
  return quote({text.begin(), std::find_if_not(text.begin() + 1, text.end(), continues_character)});
}

/// One half of a rule: for each neighbour count, the letters of the shapes that are in it.
class Conditions {
 public:
  Conditions(std::string_view text, unsigned mask) {
    while (!text.empty()) {
      const std::size_t end = std::min(text.find_first_of("0123456789", 1), text.size());
      if (!is_digit(text.front())) {
        throw BadRule("expected a neighbour count at " + quoted_character(text));
      }
      add(text.front(), text.substr(1, end - 1), mask);
      text.remove_prefix(end);
    }
  }

  /// Those of an isotropic table, for a centre that is 0 or centre_bit.
  Conditions(const Rule::Table& table, unsigned centre) {
    for (unsigned cells = 0; cells < neighbourhood_count; ++cells) {
      if ((cells & centre_bit) == 0 && table[cells | centre] && !include(cells)) {
        letters_[static_cast<std::size_t>(std::popcount(cells))] += letter_of[cells];
      }
    }
  }

  [[nodiscard]] bool include(unsigned neighbours) const {
    return contains(letters_[static_cast<std::size_t>(std::popcount(neighbours))],
                    letter_of[neighbours]);
  }

  [[nodiscard]] std::string name() const {
    std::string name;
    for (std::size_t count = 0; count < letters_.size(); ++count) {
      std::string chosen;
      std::string others = "-";
      for (const char letter : letters_for(static_cast<int>(count))) {
        (contains(letters_[count], letter) ? chosen : others) += letter;
      }
      if (chosen.empty()) continue;
      name += std::to_string(count);
      if (others.size() > 1) name += chosen.size() <= others.size() ? chosen : others;
    }
    return name;
  }

 private:
  void add(char digit, std::string_view letters, unsigned mask) {
    const int count = digit - '0';
    if (count > std::popcount(mask)) {
      throw BadRule("a cell cannot have " + std::to_string(count) + " neighbours");
    }
    if (!letters.empty() && mask != moore_mask) {
      throw ForeignRule("letters are not supported in hexagonal and von Neumann rules");
    }
    const bool negated = letters.starts_with('-');
    if (negated) letters.remove_prefix(1);
    if (negated && letters.empty()) throw BadRule("no letters follow the minus sign");
    const std::string possible = letters_for(count);
    if (const std::size_t wrong = letters.find_first_not_of(possible); wrong != npos) {
      throw BadRule(std::to_string(count) + " neighbours have no shape " +
                    quoted_character(letters.substr(wrong)));
    }
    for (const char letter : possible) {
      if (letters.empty() || contains(letters, letter) != negated) {
        letters_[static_cast<std::size_t>(count)] += letter;
      }
    }
  }

  std::array<std::string, 9> letters_;
};

/// The birth part and the survival part, without their marks.
std::array<std::string, 2> halves(std::string text) {
  if (!contains(text, '/')) {
    const std::size_t second = text.find_first_of("bs", 1);
    if (text.find_first_of("bs") != 0) throw BadRule("expected a rule such as B3/S23");
    text.insert(std::min(second, text.size()), "/");
  }
  const std::vector<std::string_view> parts = split(text, '/');
  if (parts.size() != 2) throw BadRule("expected a rule such as B3/S23");
  // Without marks, survival comes first.
  const bool birth_first = parts[0].starts_with('b') || parts[1].starts_with('s');
  std::string_view birth = parts[birth_first ? 0 : 1];
  std::string_view survival = parts[birth_first ? 1 : 0];
  if (birth.starts_with('b')) birth.remove_prefix(1);
  if (survival.starts_with('s')) survival.remove_prefix(1);
  return {std::string(birth), std::string(survival)};
}

}  // namespace

std::string isotropic_name(const Rule::Table& table) {
  return "B" + Conditions(table, 0).name() + "/S" + Conditions(table, centre_bit).name();
}

Transitions parse_birth_survival(std::string_view text) {
  std::string plain = to_lower(text);
  std::erase_if(plain, is_blank);
  std::ranges::replace(plain, '_', '/');
  unsigned mask = moore_mask;
  std::string suffix;
  if (plain.ends_with('h') || plain.ends_with('v')) {
    mask = plain.back() == 'h' ? hexagonal_mask : von_neumann_mask;
    suffix = plain.back() == 'h' ? "H" : "V";
    plain.pop_back();
  }
  const auto [birth_text, survival_text] = halves(plain);
  const Conditions birth(birth_text, mask);
  const Conditions survival(survival_text, mask);
  const auto alive = [&](unsigned cells) {
    return ((cells & centre_bit) != 0 ? survival : birth).include(cells & mask);
  };
  return {tabulate(alive), "B" + birth.name() + "/S" + survival.name() + suffix, mask};
}

}  // namespace hashlife
