// A program that is linked with no part of the library after the analysis.
#include <cstdlib>
#include <iostream>

#include "hashlife/analysis.hpp"

int main() try {
  const std::vector<hashlife::Point> r_pentomino{{1, 0}, {2, 0}, {0, 1}, {1, 1}, {1, 2}};
  const hashlife::Analysis fate = analyse(hashlife::Pattern(hashlife::Universe(), r_pentomino));
  return fate.lifespan == 1103 ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
