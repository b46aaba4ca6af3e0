// Most of the filters (the extension's appendix B) are written here. The library's own use approximate square
// roots on ARM, and so give other bytes there, and its older versions have none for colours.
#include "scene/formats/gltf/data/meshopt.h"

#include <meshoptimizer.h>

#include <bit>
#include <glm/geometric.hpp>
#include <numbers>

#include "scene/formats/binary.h"
#include "scene/formats/large_vector.h"

namespace rastrum::gltf {
namespace {

enum MeshoptMode { kAttributes, kTriangles, kIndices };
enum MeshoptFilter { kNoFilter, kOctahedral, kQuaternion, kExponential, kColor };

// The first byte tells the codec and its version.
bool isVertexCodec1(ByteView source) { return !source.empty() && source[0] == 0xA1; }

// The extension's own rules. The library asserts them.
bool fitsMeshopt(int mode, int filter, size_t count, size_t stride) {
  if (mode != kAttributes)
    return (stride == 2 || stride == 4) && filter == kNoFilter && (mode == kIndices || count % 3 == 0);
  if (filter == kOctahedral || filter == kColor) return stride == 4 || stride == 8;
  if (filter == kQuaternion) return stride == 8;
  return stride > 0 && stride <= 256 && stride % 4 == 0;
}

// The nearest normalized integer.
template <class T>
T fromUnit(float value) {
  return T(std::clamp(value, -1.0f, 1.0f) * std::numeric_limits<T>::max() + std::copysign(0.5f, value));
}

// X and Y lie on an octahedron whose lower half is folded outwards. Z holds the number that stands for 1.
template <class T>
glm::vec<4, T> unfoldOctahedron(glm::vec<4, T> stored) {
  const float x = stored.x, y = stored.y, z = stored.z - std::abs(x) - std::abs(y), fold = std::min(z, 0.0f);
  glm::vec3 vector(x + (x >= 0 ? fold : -fold), y + (y >= 0 ? fold : -fold), z);
  vector /= std::max(glm::length(vector), 1e-9f);
  return {fromUnit<T>(vector.x), fromUnit<T>(vector.y), fromUnit<T>(vector.z), stored.w};
}

// The largest component is left out. W holds its place in two bits, under the number that stands for 1.
glm::vec<4, int16_t> completeQuaternion(glm::vec<4, int16_t> stored) {
  const glm::vec3 rest = glm::vec3(stored) / (float(stored.w | 3) * std::numbers::sqrt2_v<float>);
  const glm::vec4 inOrder(rest, std::sqrt(std::max(1 - glm::dot(rest, rest), 0.0f)));
  glm::vec<4, int16_t> result;
  for (int i = 0; i < 4; ++i) result[(stored.w + 1 + i) & 3] = fromUnit<int16_t>(inOrder[i]);
  return result;
}

// Luma and two signed chromas (YCoCg) of some number of bits. Alpha has one bit fewer, under a set bit.
template <class T>
glm::vec<4, T> restoreColor(glm::vec<4, T> stored) {
  const int one = (1 << std::bit_width(stored.w | 1U)) - 1, alpha = stored.w & one >> 1;
  const glm::ivec2 chroma = glm::vec<2, std::make_signed_t<T>>(stored.y, stored.z);
  const int luma = stored.x, orange = chroma.x, green = chroma.y;
  const glm::ivec4 color(luma + orange - green, luma + green, luma - orange - green,
                         alpha << 1 | (alpha & 1));
  return glm::vec4(glm::clamp(color, 0, one)) / float(one) * float(std::numeric_limits<T>::max()) + 0.5f;
}

template <class Element>
void filterEach(Bytes& bytes, Element (*filter)(Element)) {
  for (size_t offset = 0; offset < bytes.size(); offset += sizeof(Element)) {
    const Element element = filter(loadUnaligned<Element>(&bytes[offset]));
    std::memcpy(&bytes[offset], &element, sizeof(Element));
  }
}

}  // namespace

bool needsNewerMeshoptimizer(ByteView source) {
  return isVertexCodec1(source) && MESHOPTIMIZER_VERSION < 230;
}

Bytes decodeMeshopt(ByteView source, JsonPart extension, LoadContext& context) {
  const size_t count = extension.required("count").wholeNumber();
  const size_t stride = extension.required("byteStride").wholeNumber();
  const int mode = extension.required("mode").choice({"ATTRIBUTES", "TRIANGLES", "INDICES"});
  const int filter = extension["filter"].choice({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"});
  if (count == 0 || !fitsMeshopt(mode, filter, count, stride))
    throw extension.error("cannot have {} elements of {} bytes with its mode and filter", count, stride);
  if (needsNewerMeshoptimizer(source))
    throw extension.error(
        "uses version 1 of the vertex codec, which needs meshoptimizer 0.23 or later, and rastrum was built "
        "with 0.{}",
        MESHOPTIMIZER_VERSION / 10);
  // At best, two bits stand for 16 bytes, or in version 1 for 256.
  if (count * stride > (isVertexCodec1(source) ? 1024 : 64) * source.size())
    throw extension.error("has {} bytes, which cannot hold {} elements", source.size(), count);

  context.claimMemory(count, stride, "compressed buffer views");
  Bytes bytes = largeVector<uint8_t>(count * stride);
  using Decoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
  constexpr Decoder kDecoders[] = {meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                                   meshopt_decodeIndexSequence};
  if (kDecoders[mode](bytes.data(), count, stride, source.data(), source.size()) != 0)
    throw extension.error("holds damaged data");
  if (filter == kOctahedral && stride == 4) filterEach(bytes, unfoldOctahedron<int8_t>);
  if (filter == kOctahedral && stride == 8) filterEach(bytes, unfoldOctahedron<int16_t>);
  if (filter == kQuaternion) filterEach(bytes, completeQuaternion);
  if (filter == kColor && stride == 4) filterEach(bytes, restoreColor<uint8_t>);
  if (filter == kColor && stride == 8) filterEach(bytes, restoreColor<uint16_t>);
  if (filter == kExponential) meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

}  // namespace rastrum::gltf
