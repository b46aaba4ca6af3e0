#include "glsl/cache/entries.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "glsl/cache.h"

namespace rastrum::glsl {

// It does not compile unless every member is named, so none can be forgotten.
#define RASTRUM_MEMBERS(Struct, ...)                                                       \
  template <class Archive>                                                                 \
  void serialize(Archive& archive, Struct& all) /* NOLINT(bugprone-macro-parentheses) */ { \
    auto& [__VA_ARGS__] = all;                                                             \
    archive(__VA_ARGS__);                                                                  \
  }

RASTRUM_MEMBERS(Type, scalar, columns, rows, sampler, isShadow, form)
RASTRUM_MEMBERS(Qualifiers, isFlat, isCentroid, isNoPerspective)
RASTRUM_MEMBERS(Shape, name, type, structName, members, arraySize, precision, isRowMajor, interpolation)
RASTRUM_MEMBERS(GeometryLayout, input, output, maxVertices)
RASTRUM_MEMBERS(FragCoordLayout, startsAtTop, hasWholeCentres)
RASTRUM_MEMBERS(Parse, stage, isValid, log, linkFault, version, text, declarations, geometry, fragCoord,
                spirv)
RASTRUM_MEMBERS(OutputLocation, location, index)
RASTRUM_MEMBERS(LinkOptions, attributeLocations, captured, outputLocations, optimizesAtOnce)
RASTRUM_MEMBERS(StageInfo, reads, frameBytes, asksTextureSizes, fragCoordComponents, readsPointCoord,
                readsFrontFacing, readsPrimitiveId, writesDepth)
RASTRUM_MEMBERS(ObjectCode, effort, vertex, geometry, fragment, hoistedWords, file)

#undef RASTRUM_MEMBERS

template <class Archive>
void serialize(Archive& archive, TextureRead& read) {
  auto& [kind, type, result, offset] = read;
  archive(kind, type, result, offset.x, offset.y, offset.z);
}

template <class Archive>
void serialize(Archive& archive, Declaration& all) {
  archive(static_cast<Shape&>(all), all.storage, all.location, all.index, all.binding, all.blockPacking,
          all.isBlock, all.hasInstanceName, all.isInvariant, all.isMentioned, all.initializer);
}

namespace {

template <class... Values>
std::string bytesOf(const Values&... values) {
  std::ostringstream bytes;
  cereal::BinaryOutputArchive archive(bytes);
  archive(values...);
  return std::move(bytes).str();
}

}  // namespace

std::string keyOfShader(Stage stage, const std::string& source, int highestVersion) {
  return bytesOf('s', stage, highestVersion, source);
}

std::string keyOfProgram(const std::vector<std::string>& shaderKeys, const LinkOptions& options) {
  return bytesOf(shaderKeys, options);
}

std::string keyOfCode(const std::string& programKey, Simd simd) { return bytesOf('c', simd, programKey); }

template <class Value>
std::optional<Value> recall(const Cache* cache, std::string_view key) {
  std::optional<std::string> entry = cache != nullptr ? cache->load(key) : std::nullopt;
  if (!entry) return std::nullopt;
  std::istringstream bytes(std::move(*entry));
  cereal::BinaryInputArchive archive(bytes);
  Value value;
  archive(value);
  return value;
}

template <class Value>
void remember(const Cache* cache, std::string_view key, const Value& value) {
  if (cache != nullptr) cache->store(key, bytesOf(value));
}

template std::optional<Parse> recall(const Cache*, std::string_view);
template std::optional<ObjectCode> recall(const Cache*, std::string_view);
template void remember(const Cache*, std::string_view, const Parse&);
template void remember(const Cache*, std::string_view, const ObjectCode&);

}  // namespace rastrum::glsl
