// GLSL's texture functions, by way of the samplers that C++ shaders use.
#include <bit>

#include "glsl/run/texture_reads.h"
#include "raster/shader/float_batch.h"
#include "raster/shader/texture_functions.h"
#include "raster/simd/rgba8.h"
#include "raster/texture/coordinates.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

using glsl::Call, glsl::PacketFrame, glsl::SamplerBinding, glsl::Swizzle, glsl::TextureRead;

// Wide values have the layout of their lanes in memory.
template <class Wide, size_t kCount>
RASTRUM_INLINE Wide& seenAs(std::array<FloatLanes, kCount>& lanes) {
  return *reinterpret_cast<Wide*>(lanes.data());
}

RASTRUM_INLINE void setTexel(PacketFrame& frame, const Vec4& texel) {
  RASTRUM_UNROLL(i, 4, store(frame.texel[i], component<i>(texel)));
}

template <TextureType kType>
RASTRUM_INLINE Vec3 inThree(std::array<FloatLanes, 3>& gradient) {
  const bool movesInDepth = kType == TextureType::Cube || kType == TextureType::ThreeD;
  return {seenAs<Vec2>(gradient), movesInDepth ? load(gradient[2]) : Float(0)};
}

template <TextureType kType, SamplerResult kResult>
Vec4 readAnyWay(const TextureRead& read, const Sampler<kType, kResult>& sampler, PacketFrame& frame) {
  const Vec4 at(seenAs<Vec2>(frame.coordinate),
                kType == TextureType::TwoD ? Float(0) : load(frame.coordinate[2]),
                kResult == SamplerResult::Comparison ? load(frame.coordinate[3]) : Float(0));
  if (read.kind == TextureRead::Kind::Fetch) {
    const IVec3 texel{floatBitsToInt(at.x) + read.offset.x, floatBitsToInt(at.y) + read.offset.y,
                      floatBitsToInt(at.z) + read.offset.z};
    return detail::AnySampler(sampler).fetch(texel, floatBitsToInt(load(frame.lod)));
  }
  const detail::Lookup lookup(sampler, at, read.offset);
  if (read.kind == TextureRead::Kind::AtLod) return lookup.atLod(load(frame.lod));
  if (read.kind == TextureRead::Kind::ByGradients)
    return lookup.byGradients(inThree<kType>(frame.gradientX), inThree<kType>(frame.gradientY));
  return lookup.byQuads(read.kind == TextureRead::Kind::Biased ? load(frame.lod) : Float(0));
}

void swizzleWords(const std::array<Swizzle, 4>& choice, Call& call) {
  // The bytes of the two pixels in a quad: where each comes from, or else what it is.
  constexpr uint16_t kFromNowhere = 0x8080;
  std::array<uint16_t, 8> order, fixed;
  for (size_t word = 0; word < order.size(); ++word) {
    const Swizzle source = choice[word % 4];
    order[word] =
        source < Swizzle::Zero ? uint16_t(0x100 + 0x202 * (word / 4 * 4 + size_t(source))) : kFromNowhere;
    fixed[word] = source == Swizzle::One ? kTexelOne : 0;
  }
  const Int wideOrder = floatBitsToInt(loadQuads({&order, &order, &order, &order})),
            wideFixed = floatBitsToInt(loadQuads({&fixed, &fixed, &fixed, &fixed}));
  for (const size_t packet : EachBit(call.packets))
    for (IntLanes& words : call.texelWords[packet])
      store(words, shuffleBytes(load(words), wideOrder) | wideFixed);
}

// Each run of packets is one batch for sample(first packet, coordinates). Returns false if that does.
template <class Coordinate, class Sample>
bool readBatches(const Call& call, const Sample& sample) {
  for (LaneBits rest = call.packets; rest != 0;) {
    const int first = std::countr_zero(rest), count = std::countr_one(rest >> first);
    rest &= ~firstLanes(first + count);
    if (!sample(first,
                {&seenAs<Coordinate>(frameOf(call, first).coordinate), size_t(call.frameBytes), count}))
      return false;
  }
  return true;
}

// Into words or, failing that, into the packets' frames.
template <TextureType kType>
bool sampleRun(const Sampler<kType>& sampler,
               const detail::StridedArray<detail::Coordinate<Sampler<kType>>>& at, int first, Call& call) {
  static_assert(sizeof(Texels) == sizeof(glsl::TexelWords) && kTexelOne == glsl::kTexelWordOne);
  call.hasTexelWords =
      int32_t(detail::sampleBatch(sampler, at, reinterpret_cast<Texels*>(&call.texelWords[first])));
  if (call.hasTexelWords != 0) return true;
  if constexpr (kType == TextureType::TwoD)
    return detail::sampleFloatBatch(sampler, at, &seenAs<Vec4>(frameOf(call, first).texel),
                                    size_t(call.frameBytes));
  return false;
}

// For a read of the first level alone.
[[gnu::noinline]] bool sampleRunWithOffset(const Sampler2D& sampler, const detail::StridedArray<Vec2>& uv,
                                           glm::ivec2 offset, int first, Call& call) {
  const glm::ivec2 size = sampler.texture->size();
  const Mask everyLane(true), *nearest = sampler.sampling.magnify == Filter::Nearest ? &everyLane : nullptr;
  Vec2 shifted[kBatchPackets];
  for (int packet = 0; packet < uv.count; ++packet)
    shifted[packet] = {moved(uv[packet].x, offset.x, size.x, nearest),
                       moved(uv[packet].y, offset.y, size.y, nearest)};
  return sampleRun(sampler, {shifted, sizeof(Vec2), uv.count}, first, call);
}

// Returns false if the sampler has no such way.
template <TextureType kType>
bool readAsBatch(const TextureRead& read, const Sampler<kType>& sampler, Call& call) {
  using Coordinate = detail::Coordinate<Sampler<kType>>;
  // With one level, every function gives what texture() does.
  const bool hasLevels = sampler.sampling.mip != MipFilter::None && sampler.texture->levelCount() > 1,
             hasOffset = read.offset != glm::ivec3(0);
  if (hasLevels && (read.kind != TextureRead::Kind::ByQuads || hasOffset)) return false;
  return readBatches<Coordinate>(call, [&](int first, const detail::StridedArray<Coordinate>& at) {
    if constexpr (kType == TextureType::TwoD)
      if (hasOffset) return sampleRunWithOffset(sampler, at, read.offset, first, call);
    return sampleRun(sampler, at, first, call);
  });
}

// Returns false if the read needs the general way.
template <TextureType kType>
bool readFast(const TextureRead& read, const SamplerBinding& binding, Call& call) {
  Sampler<kType> sampler(*binding.texture, binding.sampling);
  sampler.borderColor = binding.borderColor;
  if (readAsBatch(read, sampler, call)) return true;
  if (!read.isUsual()) return false;
  for (const size_t packet : EachBit(call.packets)) {
    PacketFrame& frame = frameOf(call, packet);
    const auto& at = seenAs<detail::Coordinate<Sampler<kType>>>(frame.coordinate);
    setTexel(frame, read.kind == TextureRead::Kind::AtLod ? textureLod(sampler, at, load(frame.lod))
                                                          : detail::samplePacket(sampler, at));
  }
  return true;
}

template <TextureType kType, SamplerResult kResult>
void readAs(const TextureRead& read, const SamplerBinding& binding, const Call& call) {
  Sampler<kType, kResult> sampler;
  sampler.texture = binding.texture;
  sampler.sampling = binding.sampling;
  sampler.borderColor = binding.borderColor;
  if constexpr (kResult == SamplerResult::Comparison) {
    sampler.compare = binding.compare;
    sampler.clampsReference = binding.clampsReference;
  }
  for (const size_t packet : EachBit(call.packets))
    setTexel(frameOf(call, packet), readAnyWay(read, sampler, frameOf(call, packet)));
}

template <TextureType kType>
void readOfType(const TextureRead& read, const SamplerBinding& binding, const Call& call) {
  using enum SamplerResult;
  constexpr std::array kByResult{readAs<kType, Floats>, readAs<kType, Integers>, readAs<kType, Comparison>};
  kByResult[size_t(read.result)](read, binding, call);
}

bool suits(const TextureRead& read, const Texture* texture) {
  return texture != nullptr && !texture->empty() && texture->type() == read.type &&
         layoutOf(texture->format()).isInteger() == (read.result == SamplerResult::Integers) &&
         (read.result != SamplerResult::Comparison || texture->format() == Format::Depth);
}

void swizzle(const TextureRead& read, const std::array<Swizzle, 4>& choice, const Call& call) {
  const Float one = read.result == SamplerResult::Integers ? intBitsToFloat(1) : Float(1);
  for (const size_t packet : EachBit(call.packets)) {
    std::array<FloatLanes, 4>& texel = frameOf(call, packet).texel;
    Float channels[4];
    RASTRUM_UNROLL(i, 4,
                   channels[i] = choice[i] == Swizzle::Zero  ? Float(0)
                                 : choice[i] == Swizzle::One ? one
                                                             : load(texel[size_t(choice[i])]));
    RASTRUM_UNROLL(i, 4, store(texel[i], channels[i]));
  }
}

}  // namespace

void readTexture(const TextureRead& read, const SamplerBinding& binding, Call& call) {
  using enum TextureType;
  using enum Swizzle;
  call.hasTexelWords = call.leastAlpha = 0;
  if (!suits(read, binding.texture)) return swizzle(read, {Zero, Zero, Zero, One}, call);
  if (!read.mayGiveWords() || !(read.type == TwoD ? readFast<TwoD> : readFast<Cube>)(read, binding, call)) {
    constexpr std::array kByType{readOfType<TwoD>, readOfType<Cube>, readOfType<Array>, readOfType<ThreeD>,
                                 readOfType<Multisample>};
    kByType[size_t(read.type)](read, binding, call);
  }
  if (binding.swizzle == std::array{Red, Green, Blue, Alpha}) return;
  if (call.hasTexelWords == 0) return swizzle(read, binding.swizzle, call);
  if (binding.swizzle != std::array{Red, Green, Blue, One}) return swizzleWords(binding.swizzle, call);
  call.leastAlpha = kTexelOne;
}

RASTRUM_WIDE_END
}  // namespace rastrum
