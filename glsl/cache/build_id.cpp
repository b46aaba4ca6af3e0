#include "glsl/cache/build_id.h"

#include <link.h>

#include <algorithm>
#include <span>

namespace rastrum::glsl {
namespace {

// A note is a header, its owner's name and its contents, each padded to the segment's alignment.
std::string_view idAmongNotes(const char* notes, size_t bytes, size_t alignment) {
  const auto padded = [&](size_t at) { return (at + alignment - 1) / alignment * alignment; };
  for (size_t at = 0; at < bytes;) {
    const auto& note = *reinterpret_cast<const ElfW(Nhdr)*>(notes + at);
    const size_t contents = padded(at + sizeof(note) + note.n_namesz);
    if (note.n_type == NT_GNU_BUILD_ID && std::string_view(notes + at + sizeof(note)) == ELF_NOTE_GNU)
      return {notes + contents, note.n_descsz};
    at = padded(contents + note.n_descsz);
  }
  return {};
}

int searchIfOurs(dl_phdr_info* file, size_t, void* result) {
  const std::span segments(file->dlpi_phdr, file->dlpi_phnum);
  const uintptr_t here = reinterpret_cast<uintptr_t>(&searchIfOurs) - file->dlpi_addr;
  if (std::ranges::none_of(segments, [&](const auto& segment) {
        return segment.p_type == PT_LOAD && here - segment.p_vaddr < segment.p_memsz;
      }))
    return 0;
  auto& id = *static_cast<std::string_view*>(result);
  for (const auto& segment : segments)
    if (segment.p_type == PT_NOTE && id.empty())
      id = idAmongNotes(reinterpret_cast<const char*>(file->dlpi_addr + segment.p_vaddr), segment.p_memsz,
                        std::max<size_t>(segment.p_align, 4));
  return 1;
}

}  // namespace

std::string_view buildId() {
  static const std::string_view id = [] {
    std::string_view found;
    dl_iterate_phdr(searchIfOurs, &found);
    return found;
  }();
  return id;
}

}  // namespace rastrum::glsl
