// Half the time to load a large mesh would go on page faults. Arrays made through these take far fewer.
#pragma once

#include <cstddef>
#include <vector>

#include "raster/memory/huge_pages.h"

namespace rastrum {

template <class T>
void reserveLarge(std::vector<T>& array, size_t count) {
  array.reserve(count);
  preferHugePages(array.data(), count * sizeof(T));
}

template <class T>
std::vector<T> largeVector(size_t count) {
  std::vector<T> array;
  reserveLarge(array, count);
  array.resize(count);
  return array;
}

}  // namespace rastrum
