// GLSL's texture functions, by way of the samplers that C++ shaders use.
#include <bit>

#include "glsl/run/texture_reads.h"
#include "raster/shader/texture_functions.h"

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

// Words can be swizzled where no channel moves, as when a picture without alpha is to read as opaque.
bool swizzlesInPlace(const std::array<Swizzle, 4>& choice) {
  for (size_t channel = 0; channel < choice.size(); ++channel)
    if (choice[channel] < Swizzle::Zero && size_t(choice[channel]) != channel) return false;
  return true;
}

void swizzleWords(const std::array<Swizzle, 4>& choice, Call& call) {
  uint64_t kept = 0, ones = 0;
  for (size_t channel = 0; channel < choice.size(); ++channel) {
    if (choice[channel] < Swizzle::Zero) kept |= uint64_t{0xffff} << 16 * channel;
    if (choice[channel] == Swizzle::One) ones |= uint64_t{kTexelOne} << 16 * channel;
  }
  const auto inEachPixel = [](uint64_t words) RASTRUM_INLINE_LAMBDA {
    return select((laneNumber() & 1) == 0, Int(words), Int(words >> 32));
  };
  const Int keep = inEachPixel(kept), set = inEachPixel(ones);
  for (const size_t packet : EachBit(call.packets))
    for (IntLanes& words : call.texelWords[packet]) store(words, (load(words) & keep) | set);
}

// Each run of packets is one batch. Returns false if the sampler has no such way.
template <TextureType kType>
bool readWords(const Sampler<kType>& sampler, Call& call) {
  static_assert(sizeof(Texels) == sizeof(glsl::TexelWords) && kTexelOne == glsl::kTexelWordOne);
  for (LaneBits rest = call.packets; rest != 0;) {
    const int first = std::countr_zero(rest), count = std::countr_one(rest >> first);
    rest &= ~firstLanes(first + count);
    const auto& coordinate = seenAs<detail::Coordinate<Sampler<kType>>>(frameOf(call, first).coordinate);
    if (!detail::sampleBatch(sampler, {&coordinate, size_t(call.frameBytes), count},
                             reinterpret_cast<Texels*>(&call.texelWords[first])))
      return false;
  }
  return true;
}

template <TextureType kType>
void readUsualWay(const TextureRead& read, const SamplerBinding& binding, Call& call) {
  Sampler<kType> sampler(*binding.texture, binding.sampling);
  sampler.borderColor = binding.borderColor;
  call.hasTexelWords =
      int32_t(read.mayGiveWords() && swizzlesInPlace(binding.swizzle) && readWords(sampler, call));
  if (call.hasTexelWords != 0) return;
  for (const size_t packet : EachBit(call.packets)) {
    PacketFrame& frame = frameOf(call, packet);
    const auto& at = seenAs<detail::Coordinate<Sampler<kType>>>(frame.coordinate);
    setTexel(frame, read.kind == TextureRead::Kind::AtLod ? textureLod(sampler, at, load(frame.lod))
                                                          : detail::samplePacket(sampler, at));
  }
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
  call.hasTexelWords = 0;
  if (!suits(read, binding.texture))
    return swizzle(read, {Swizzle::Zero, Swizzle::Zero, Swizzle::Zero, Swizzle::One}, call);
  if (read.isUsual()) {
    (read.type == TwoD ? readUsualWay<TwoD> : readUsualWay<Cube>)(read, binding, call);
  } else {
    constexpr std::array kByType{readOfType<TwoD>, readOfType<Cube>, readOfType<Array>, readOfType<ThreeD>,
                                 readOfType<Multisample>};
    kByType[size_t(read.type)](read, binding, call);
  }
  if (binding.swizzle == SamplerBinding().swizzle) return;
  call.hasTexelWords != 0 ? swizzleWords(binding.swizzle, call) : swizzle(read, binding.swizzle, call);
}

RASTRUM_WIDE_END
}  // namespace rastrum
