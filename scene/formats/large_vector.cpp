#include "scene/formats/large_vector.h"

#if defined(__linux__)
#include <sys/mman.h>
#endif

#include <memory>

namespace rastrum {

void preferHugePages([[maybe_unused]] void* memory, [[maybe_unused]] size_t bytes) {
#if defined(__linux__)
  constexpr size_t kHugePage = size_t{2} << 20;
  if (std::align(kHugePage, kHugePage, memory, bytes))
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
}

}  // namespace rastrum
