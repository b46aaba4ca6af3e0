// stb_image trusts a file: it allocates whatever a chunk asks for, and makes up the pixels of one that ends
// early. So it is compiled here, where it gets its memory and its bytes from functions that can stop it.
#include <algorithm>
#include <climits>
#include <cstring>

#include "scene/formats/image/decoders.h"

namespace rastrum {
namespace {

[[noreturn]] void refuseAsDamaged() { throw Error("the image is damaged or cut short"); }

// Owns all that stb_image allocates on this thread, so that an exception may pass through it.
class StbMemory {
 public:
  explicit StbMemory(size_t largestBlock) : largestBlock_(largestBlock) { current = this; }
  ~StbMemory() { std::ranges::for_each(blocks_, std::free); }
  StbMemory(const StbMemory&) = delete;
  StbMemory& operator=(const StbMemory&) = delete;

  void* resize(void* block, size_t size) {
    if (size > largestBlock_) refuseAsDamaged();
    void*& owned = block ? *std::ranges::find(blocks_, block) : blocks_.emplace_back();
    void* resized = std::realloc(block, std::max<size_t>(size, 1));
    if (!resized) throw std::bad_alloc();
    return owned = resized;
  }

  void release(void* block) {
    std::erase(blocks_, block);
    std::free(block);
  }

  static inline thread_local StbMemory* current = nullptr;

 private:
  size_t largestBlock_;
  std::vector<void*> blocks_;
};

struct StbFeed {
  ByteView rest;
  int readAhead = 0;  // The size of the first request. Only such a request may fall short.

  size_t advance(size_t count) {
    count = std::min(count, rest.size());
    rest = rest.subspan(count);
    return count;
  }

  static int read(void* self, char* out, int size) {
    StbFeed& feed = *static_cast<StbFeed*>(self);
    if (feed.readAhead == 0) feed.readAhead = size;
    const uint8_t* from = feed.rest.data();
    const int count = int(feed.advance(size));
    if (count < size && (count == 0 || size != feed.readAhead)) refuseAsDamaged();
    std::memcpy(out, from, count);
    return count;
  }
  static void skip(void* self, int count) { static_cast<StbFeed*>(self)->advance(count); }
  static int atEnd(void* self) { return static_cast<StbFeed*>(self)->rest.empty(); }
};

}  // namespace
}  // namespace rastrum

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC  // libdraco exports another version under the same names.
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_PNG
#define STBI_ONLY_PNM
#define STBI_ONLY_TGA
#define STBI_NO_FAILURE_STRINGS  // One of them is written with no lock.
#define STBI_ASSERT(promise) ((promise) ? void() : rastrum::refuseAsDamaged())
#define STBI_MALLOC(size) rastrum::StbMemory::current->resize(nullptr, size)
#define STBI_REALLOC(block, size) rastrum::StbMemory::current->resize(block, size)
#define STBI_FREE(block) rastrum::StbMemory::current->release(block)
#include <stb_image.h>

namespace rastrum {
namespace {

constexpr size_t kTableBytes = 1 << 20;

int lengthOf(ByteView bytes) { return int(std::min<size_t>(bytes.size(), INT_MAX)); }

glm::ivec2 stbSize(ByteView bytes) {
  // stb_image takes a PNG that is too large for no PNG at all.
  if (asText(bytes).starts_with("\x89PNG") && bytes.size() >= 24 && asText(bytes).substr(12, 4) == "IHDR") {
    const auto side = [&](size_t at) {
      return bytes[at] << 24 | bytes[at + 1] << 16 | bytes[at + 2] << 8 | bytes[at + 3];
    };
    return {side(16), side(20)};
  }
  const StbMemory memory(kTableBytes);
  glm::ivec2 size(0);
  if (!stbi_info_from_memory(bytes.data(), lengthOf(bytes), &size.x, &size.y, nullptr)) return glm::ivec2(0);
  // A BMP stored from the top has a negative height.
  return {size.x, std::abs(std::max(size.y, -INT_MAX))};
}

void decodeWithStb(ByteView bytes, glm::ivec2 size, Rgba8* pixels) {
  // A pixel takes up to 8 bytes and its row's filter, and buffers grow by doubling.
  const size_t count = size_t(size.x) * size.y;
  const StbMemory memory(kTableBytes + 2 * (bytes.size() + 10 * count));
  // Version 2.27 reads past its own buffer for these.
  if (bytes[0] == 'P' && stbi_is_16_bit_from_memory(bytes.data(), lengthOf(bytes)))
    throw Error("a PNM image must have 8 bits per channel, not 16");

  StbFeed feed{bytes};
  const stbi_io_callbacks callbacks{StbFeed::read, StbFeed::skip, StbFeed::atEnd};
  glm::ivec2 found(0);
  const uint8_t* decoded = stbi_load_from_callbacks(&callbacks, &feed, &found.x, &found.y, nullptr, 4);
  if (!decoded || found != size) refuseAsDamaged();
  std::memcpy(&pixels->r, decoded, count * sizeof(Rgba8));
}

}  // namespace

// One bit per pixel, at deflate's best ratio.
const ImageDecoder kStbDecoder{stbSize, decodeWithStb, 8 * 1032};

}  // namespace rastrum
