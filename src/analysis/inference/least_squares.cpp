#include "analysis/inference/least_squares.hpp"

#include <numeric>

namespace hashlife {

std::vector<double> least_squares(std::vector<std::vector<double>> columns,
                                  std::vector<double> target) {
  const std::size_t count = columns.size();
  for (std::vector<double>& column : columns) column.resize(target.size());
  const auto dot = [&](std::size_t a, std::size_t b) {
    return std::inner_product(columns[a].begin(), columns[a].end(), columns[b].begin(), 0.0);
  };
  std::vector<double> lengths(count);
  for (std::size_t i = 0; i < count; ++i) lengths[i] = dot(i, i);
  columns.push_back(std::move(target));

  // Gram and Schmidt: shares[i][j] of column i is taken out of each later column j.
  std::vector shares(count, std::vector<double>(count + 1));
  for (std::size_t i = 0; i < count; ++i) {
    const double length = dot(i, i);
    if (length <= 1e-24 * lengths[i]) continue;
    for (std::size_t j = i + 1; j <= count; ++j) {
      shares[i][j] = dot(i, j) / length;
      for (std::size_t row = 0; row < columns[j].size(); ++row) {
        columns[j][row] -= shares[i][j] * columns[i][row];
      }
    }
  }
  std::vector<double> weights(count);
  for (std::size_t i = count; i-- > 0;) {
    weights[i] = shares[i][count];
    for (std::size_t j = i + 1; j < count; ++j) weights[i] -= shares[i][j] * weights[j];
  }
  return weights;
}

}  // namespace hashlife
