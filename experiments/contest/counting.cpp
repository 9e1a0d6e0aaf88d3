// Prints the statistical bound of the instance that each seed on standard input generates.

#include "dice/bounds/counting.h"

#include <cstdint>
#include <iostream>

int main() {
  for (std::uint64_t seed = 0; std::cin >> seed;) {
    std::cout << dice::bounds::CountingBound(*dice::Generate(seed)).rolls << '\n';
  }
}
