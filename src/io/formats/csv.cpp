// A matrix of 0 and 1, as spreadsheets, R, pandas and NumPy write it.
#include <algorithm>

#include "base/strings.hpp"
#include "engine/quadtree/builder.hpp"
#include "io/formats/codec.hpp"

namespace hashlife {
namespace {
namespace csv {

using Fields = std::vector<std::string_view>;

enum class Value : std::uint8_t { blank, dead, live, number, word };

Value value_of(std::string_view field) {
  if (field.empty()) return Value::blank;
  // 1, 1.0, 1,0, 1E+00 and 1.000000e+00 are all the same.
  const bool whole = field.size() == 1 || (std::string_view(".,eE").find(field[1]) != npos &&
                                           field.find_first_not_of("0eE+", 2) == npos);
  if (whole && field[0] == '0') return Value::dead;
  if (whole && field[0] == '1') return Value::live;
  const std::string word = to_lower(field);
  if (word == "false") return Value::dead;
  if (word == "true") return Value::live;
  return field.find_first_not_of("0123456789+-.,eE") == npos &&
                 field.find_first_of("0123456789") != npos
             ? Value::number
             : Value::word;
}

bool is_cell(std::string_view field) {
  const Value value = value_of(field);
  return value == Value::dead || value == Value::live;
}

/// Trimmed and unquoted.
void split_fields(std::string_view line, char separator, Fields& fields) {
  fields.clear();
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    if (i < line.size() && line[i] == '"') quoted = !quoted;
    if (i < line.size() && (quoted || line[i] != separator)) continue;
    std::string_view field = trim(line.substr(start, i - start));
    if (field.size() >= 2 && field.front() == '"' && field.back() == '"') {
      field = trim(field.substr(1, field.size() - 2));
    }
    fields.push_back(field);
    start = i + 1;
  }
}

/// The separator of the first line that is mostly cells; 0 if there is none.
char find_separator(const Text& text) {
  constexpr int lines_tried = 50;
  int lines = 0;
  Fields fields;
  for (const std::string_view line : text) {
    if (++lines > lines_tried) break;
    // Spaces separate only NumPy's long numbers and R's quoted names: "1 1" is a text grid.
    const bool spaced = line.find("e+00 ") != npos || line.find("\" ") != npos;
    for (const char separator : {';', ',', '\t', ' '}) {
      if (separator == ' ' && !spaced) continue;
      split_fields(separator == '\t' ? trim(line) : line, separator, fields);
      const auto cells = std::ranges::count_if(fields, is_cell);
      const auto others = std::ssize(fields) - cells - std::ranges::count(fields, "");
      if (fields.size() >= 2 && cells > 0 && cells >= others) return separator;
    }
  }
  return 0;
}

/// Follows a row or column of fields, to tell whether they label the matrix.
class Labels {
 public:
  void add(std::string_view field) {
    const std::optional<std::int64_t> number = parse_int64(field);
    if (count_ == 0) first_ = number.value_or(-1);
    counting_ = counting_ && (first_ == 0 || first_ == 1) && number == first_ + count_;
    words_ = words_ && value_of(field) == Value::word;
    ++count_;
  }
  [[nodiscard]] bool counting() const { return counting_ && count_ > 0; }
  /// Names, or a count that goes too high to be cells.
  [[nodiscard]] bool certain() const {
    return count_ > 0 && (words_ || (counting_ && first_ + count_ > 2));
  }

 private:
  std::int64_t first_ = 0;
  std::int64_t count_ = 0;
  bool counting_ = true;
  bool words_ = true;
};

class Reader {
 public:
  Reader(const Text& text, Reading& reading)
      : text_(text), rows_(text), reading_(reading), separator_(find_separator(text)) {
    if (separator_ == 0) separator_ = ',';
  }

  void read() {
    find_rows();
    find_labels();
    TreeBuilder builder(reading_.store, {});
    std::int64_t y = 0;
    const char* gap = nullptr;
    for (const std::string_view line : rows_) {
      split_fields(line, separator_, fields_);
      if (filled_width() == 0 && (has_zeros_ || fields_.size() == 1)) {
        gap = line.data();
        continue;
      }
      if (gap != nullptr) {
        text_.fail(gap,
                   "an empty row within the matrix is ambiguous; delete it, or fill it with 0");
      }
      read_row(line, y++, builder);
    }
    reading_.tree = builder.finish();
    reading_.frame = {static_cast<std::int64_t>(width_ - first_column_), y};
  }

 private:
  [[nodiscard]] std::size_t filled_width() const {
    return static_cast<std::size_t>(
        fields_.rend() -
        std::find_if(fields_.rbegin(), fields_.rend(), [](auto f) { return !f.empty(); }));
  }

  /// Leaves out titles, notes and empty rows above and below, and the header row.
  void find_rows() {
    const char* start = nullptr;
    const char* stop = nullptr;
    std::string_view above;
    for (const std::string_view line : text_) {
      split_fields(line, separator_, fields_);
      const bool has_cells = std::ranges::any_of(fields_, is_cell);
      const bool is_text = std::ranges::all_of(fields_, [](std::string_view field) {
        return value_of(field) == Value::word || field.empty();
      });
      if (start == nullptr && (is_text || is_header(line))) {
        if (filled_width() > 0) above = line;
      } else if (has_cells || !is_text) {
        if (start == nullptr) start = line.data();
        stop = line.data() + line.size();
      }
    }
    if (start == nullptr) text_.fail(text_.view().data(), "expected rows of 0 and 1");
    rows_ = text_.from(start).before(stop);
    split_fields(above, separator_, header_);
    for (const std::string_view line : text_.from(stop)) {
      split_fields(line, separator_, fields_);
      if (filled_width() > 1 && !is_prose(line)) {
        text_.fail(line.data(), "expected a row of 0 and 1");
      }
      if (filled_width() > 0) {
        reading_.warnings.push_back(text_.locate(line.data(), "passed over " + quote(trim(line))));
        break;
      }
    }
  }

  /// Whether the current fields number the columns, as pandas does.
  [[nodiscard]] bool is_header(std::string_view line) const {
    const bool corner =
        value_of(fields_.front()) == Value::blank || value_of(fields_.front()) == Value::word;
    Labels labels;
    for (std::size_t i = corner ? 1 : 0; i < filled_width(); ++i) labels.add(fields_[i]);
    if (!labels.counting()) return false;
    // ",0,1" has a blank and a zero, which no row of cells has.
    return labels.certain() ||
           (fields_.front().empty() && fields_[1] == "0" && !text_.after(line).view().empty());
  }

  void find_labels() {
    Labels labels;
    std::size_t most_fields = 0;
    std::size_t first_filled = npos;
    for (const std::string_view line : rows_) {
      split_fields(line, separator_, fields_);
      if (filled_width() == 0) continue;
      labels.add(fields_.front());
      width_ = std::max(width_, filled_width());
      most_fields = std::max(most_fields, fields_.size());
      const auto filled = std::ranges::find_if(fields_, [](auto f) { return !f.empty(); });
      first_filled = std::min(first_filled, static_cast<std::size_t>(filled - fields_.begin()));
      has_zeros_ = has_zeros_ || std::any_of(fields_.begin() + 1, fields_.end(), [](auto field) {
                     return value_of(field) == Value::dead;
                   });
    }
    // pandas and R's write.csv leave the corner blank; R's write.table leaves it out.
    const bool headed = header_.size() >= 2 && !header_[1].empty();
    const bool corner = headed && (header_.front().empty() || header_.size() + 1 == most_fields);
    first_column_ = labels.certain() || (corner && labels.counting()) ? 1 : first_filled;
  }

  void read_row(std::string_view line, std::int64_t y, TreeBuilder& builder) {
    if (fields_.size() < width_) {
      text_.fail(line.data() + line.size(), "this row has " + std::to_string(fields_.size()) +
                                                " fields, but another has " +
                                                std::to_string(width_));
    }
    for (std::size_t i = first_column_; i < width_; ++i) {
      const Value value = value_of(fields_[i]);
      // A sheet may leave its dead cells blank; but beside zeros, a blank is a missing value.
      if (value == Value::live) {
        builder.add({y, static_cast<std::int64_t>(i - first_column_), 1});
      } else if (value != Value::dead && (value != Value::blank || has_zeros_)) {
        text_.fail(fields_[i].data(), quote(fields_[i]) + " is not a cell value; expected 0 or 1");
      }
    }
  }

  const Text& text_;
  Text rows_;
  Reading& reading_;
  char separator_;
  Fields fields_;
  Fields header_;
  std::size_t first_column_ = 0;
  std::size_t width_ = 0;
  bool has_zeros_ = false;
};

}  // namespace csv
}  // namespace

constexpr Codec csv_codec{
    Format::csv,
    "csv",
    ".csv",
    [](const Text& text) { return csv::find_separator(text) != 0; },
    [](const Text& text, Reading& reading) { csv::Reader(text, reading).read(); },
    [](const Writing& writing, Sink& out) { write_grid_rows(writing, out, "0", "1", ","); }};

}  // namespace hashlife
