#include "gl/images/download.h"

#include "gl/core/context.h"
#include "raster/blit.h"

namespace rastrum::gl {
namespace {

// The depths are there already, in the same words.
void addStencil(const ConstImageView& stencil, const PixelRows<std::byte>& to) {
  const int bytes = to.layout.bytes, offset = to.layout.channels[0].offset / 8;
  for (int y = 0; y < stencil.size.y; ++y) {
    const std::byte* const from = stencil.at(0, y);
    for (ptrdiff_t x = 0; x < stencil.size.x; ++x) to.first[y * to.pitch + x * bytes + offset] = from[x];
  }
}

// As convertRows(), with change(color) on the way.
template <class Change>
void convertChanging(const PixelRows<const std::byte>& from, const PixelRows<std::byte>& to, glm::ivec2 size,
                     const Change& change) {
  std::vector<glm::vec4> colors(size.x);
  auto* const row = reinterpret_cast<std::byte*>(colors.data());
  for (int y = 0; y < size.y; ++y) {
    convertPixels(from.first + y * from.pitch, from.layout, row, layoutOf(Format::Rgba32f), size.x);
    std::ranges::for_each(colors, change);
    convertPixels(row, layoutOf(Format::Rgba32f), to.first + y * to.pitch, to.layout, size.x);
  }
}

}  // namespace

std::byte* bytesToPack(Context& context, void* pointer, size_t bytes, int alignment) {
  Buffer* const buffer = context.buffers.pixelPack.get();
  if (buffer == nullptr) return static_cast<std::byte*>(pointer);
  const size_t offset = checkedOffset(*buffer, pointer, bytes, alignment);
  return buffer->bytesToWrite().data() + offset;
}

Download::Download(Context& context, const ClientFormat& client, glm::ivec3 size, int dimensions,
                   void* pointer)
    : context_(context),
      client_(client),
      addressing_(context.framebuffers.pack, client.pixelBytes(), size, dimensions),
      bytes_(bytesToPack(context, pointer, addressing_.end, client.typeBytes())) {}

void Download::pack(const Image& image, Aspect aspect, const ClippedRectangle& part, glm::ivec3 place) const {
  if (bytes_ == nullptr || part.isEmpty()) return;
  const ConstImageView pixels = image.view(aspect).part(part.corner, part.size);
  const PixelRows<const std::byte> from{pixels.first, pixels.rowPitch, image.format->transferLayout(aspect)};
  const PixelRows<std::byte> to{bytes_ + addressing_.of(place), ptrdiff_t(addressing_.rowPitch),
                                client_.layout(aspect)};
  const bool isPaired = client_.format == GL_DEPTH_STENCIL;

  if (isPaired && aspect == Aspect::Stencil) {
    addStencil(pixels, to);
  } else if (clamps || sumsLuminance) {
    convertChanging(from, to, part.size, [&](glm::vec4& color) {
      if (sumsLuminance) color.r += color.g + color.b;
      if (clamps) color = clampToUnit(color);
    });
  } else {
    convertRows(from, to, part.size, context_.recorder.startedThreads());
  }

  if (context_.framebuffers.pack.swapsBytes == 0 || (isPaired && aspect == Aspect::Depth)) return;
  for (int y = 0; y < part.size.y; ++y)
    swapBytes({to.first + y * to.pitch, part.size.x * addressing_.pixelBytes}, client_.typeBytes());
}

}  // namespace rastrum::gl
