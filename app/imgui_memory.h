#pragma once

#include <imgui.h>

#include <cstdlib>
#include <new>

namespace rastrum {

// Dear ImGui does not check what its allocator returns, so running out of memory has to throw.
inline void makeImGuiThrowWithoutMemory() {
  const auto allocate = [](size_t bytes, void*) {
    void* memory = std::malloc(bytes);
    if (memory == nullptr && bytes > 0) throw std::bad_alloc();
    return memory;
  };
  ImGui::SetAllocatorFunctions(allocate, [](void* memory, void*) { std::free(memory); });
}

}  // namespace rastrum
