#include "tests/raster/texture/texture_calls.h"

#include "raster/shader/texture_functions.h"

namespace rastrum::test {
RASTRUM_WIDE_BEGIN
namespace {

struct Packet {
  Vec4 at, across, up;
  Float lod;
  IVec4 texel;
  // `at` again, in the types that are read ahead.
  Vec2 uv;
  Vec3 direction;
};

// The first components of a vector.
template <class To, class From>
To narrowed(const From& from) {
  RASTRUM_COMPONENTWISE(To, i, component<i>(from));
}

Vec4 asFloats(const Vec4& read) { return read; }
Vec4 asFloats(const Float& read) { return Vec4(read); }
Vec4 asFloats(const IVec4& read) { return toFloat(read); }

// Calls the function that is named by the prefix and a suffix, in its Offset form if there is one.
#define CALL_WITH_PREFIX(prefix, at)                                                                    \
  if (calls.function == Function::Texture)                                                              \
    return asFloats(moves ? prefix##Offset(sampler, at, offset) : prefix(sampler, at));                 \
  if (calls.function == Function::Bias)                                                                 \
    return asFloats(moves ? prefix##Offset(sampler, at, offset, in.lod) : prefix(sampler, at, in.lod)); \
  if (calls.function == Function::Lod)                                                                  \
    return asFloats(moves ? prefix##LodOffset(sampler, at, in.lod, offset)                              \
                          : prefix##Lod(sampler, at, in.lod));                                          \
  return asFloats(moves ? prefix##GradOffset(sampler, at, across, up, offset)                           \
                        : prefix##Grad(sampler, at, across, up))

template <class S>
Vec4 callFiltering(const S& sampler, const Calls& calls, const Packet& in) {
  const bool moves = calls.offset != glm::ivec3(0);
  const detail::Offset<S> offset(calls.offset);
  const auto across = narrowed<detail::Gradient<S>>(in.across), up = narrowed<detail::Gradient<S>>(in.up);
  Vec4 whole = in.at;
  if (S::kType == TextureType::TwoD) whole.z = whole.w;
  const auto at = narrowed<detail::Coordinate<S>>(whole);
  if (calls.function == Function::QueryLod) return Vec4(textureQueryLod(sampler, at));
  if constexpr (S::kType == TextureType::TwoD || S::kType == TextureType::ThreeD) {
    if (calls.isProjective) {
      const Vec4 projective = Vec4(whole.xyz(), 1) * -4;
      CALL_WITH_PREFIX(textureProj, projective);
    }
  }
  CALL_WITH_PREFIX(texture, at);
}

template <TextureType kType, SamplerResult kResult>
Vec4 callWith(const Calls& calls, const Packet& in) {
  using S = Sampler<kType, kResult>;
  S sampler;
  sampler.texture = calls.texture;
  sampler.sampling = calls.sampling;
  if (calls.function == Function::Size) {
    const auto size = textureSize(sampler, firstLane(in.texel.w));
    return glm::vec4(size.x, size.y, size.length() == 3 ? size[size.length() - 1] : 0, 0);
  }
  if constexpr (kResult == SamplerResult::Comparison) {
    sampler.compare = calls.compare;
  } else if (calls.function == Function::Fetch) {
    const auto texel = narrowed<detail::Texel<S>>(in.texel);
    return asFloats(calls.offset == glm::ivec3(0)
                        ? texelFetch(sampler, texel, in.texel.w)
                        : texelFetchOffset(sampler, texel, in.texel.w, calls.offset));
  }
  if constexpr (FilteringSampler<S>) return callFiltering(sampler, calls, in);
  throw Error("a multisample texture is not filtered");
}

template <TextureType kType>
Vec4 callOnType(const Calls& calls, const Packet& in) {
  if constexpr (kType <= TextureType::Array) {
    if (calls.result == SamplerResult::Comparison)
      return callWith<kType, SamplerResult::Comparison>(calls, in);
  }
  return calls.result == SamplerResult::Integers ? callWith<kType, SamplerResult::Integers>(calls, in)
                                                 : callWith<kType, SamplerResult::Floats>(calls, in);
}

template <class S>
Vec4 readAhead(const S& sampler, const detail::Coordinate<S>& at) {
  const Vec4 read = texture(sampler, at);
  if (detail::ReadAhead::find(sampler, at) == nullptr) throw Error("the texture was not read ahead");
  return read;
}

Vec4 callOnPacket(const Calls& calls, const Packet& in) {
  using enum TextureType;
  const Texture& texture = *calls.texture;
  if (calls.function == Function::ReadAhead)
    return texture.type() == Cube ? readAhead(CubeSampler(texture, calls.sampling), in.direction)
                                  : readAhead(Sampler2D(texture, calls.sampling), in.uv);
  switch (texture.type()) {
    case TwoD: return callOnType<TwoD>(calls, in);
    case Cube: return callOnType<Cube>(calls, in);
    case Array: return callOnType<Array>(calls, in);
    case ThreeD: return callOnType<ThreeD>(calls, in);
    default: return callOnType<Multisample>(calls, in);
  }
}

template <class Lane, class WideValue>
void setLane(WideValue& wide, int component, size_t lane, Lane value) {
  std::memcpy(reinterpret_cast<std::byte*>(&wide) + (size_t(component) * kLanes + lane) * sizeof value,
              &value, sizeof value);
}

std::vector<glm::vec4> callOnAll(const Calls& calls) {
  const size_t count = calls.arguments.size();
  Packet packets[kBatchPackets];
  for (size_t index = 0; index < count; ++index) {
    const Arguments& from = calls.arguments[index];
    Packet& to = packets[index / kLanes];
    const size_t lane = index % kLanes;
    setLane(to.lod, 0, lane, from.lod);
    for (int i = 0; i < 4; ++i) {
      setLane(to.at, i, lane, from.at[i]);
      setLane(to.across, i, lane, from.across[i % 3]);
      setLane(to.up, i, lane, from.up[i % 3]);
      setLane(to.texel, i, lane, from.texel[i]);
    }
  }
  for (Packet& packet : std::span(packets, count / kLanes)) {
    packet.uv = packet.at.xy();
    packet.direction = packet.at.xyz();
  }
  const std::array inputs{detail::ReadAhead::Input{packets, sizeof(Packet)}};
  detail::ReadAhead batch(inputs, calls.function == Function::ReadAhead ? int(count / kLanes) : 0);
  std::vector<glm::vec4> results;
  for (size_t packet = 0; packet < count / kLanes; ++packet) {
    const Vec4 read = callOnPacket(calls, packets[packet]);
    const FloatLanes x = lanes(read.x), y = lanes(read.y), z = lanes(read.z), w = lanes(read.w);
    for (int lane = 0; lane < kLanes; ++lane) results.emplace_back(x[lane], y[lane], z[lane], w[lane]);
  }
  return results;
}

}  // namespace
RASTRUM_WIDE_END

template <>
std::vector<glm::vec4> call<kSimd>(const Calls& calls) {
  return callOnAll(calls);
}

}  // namespace rastrum::test
