// A texture function leaves its arguments in the packet's frame, and suspends the shader: see abi.h.
#include "glsl/translate/translator.h"

namespace rastrum::glsl::translate {
namespace {

// The OpTypeImage of a sampler: its result's type, its dimensions, whether it is of depth, and of layers.
const Instruction& imageTypeOf(const spirv::Module& module, Id sampler) {
  const Instruction& type = module[module[sampler].type];
  return type.op == spv::OpTypeSampledImage ? module[type[0]] : type;
}

TextureType textureTypeOf(const Instruction& imageType) {
  if (imageType[1] == spv::DimCube) return TextureType::Cube;
  if (imageType[1] == spv::Dim3D) return TextureType::ThreeD;
  return imageType[3] != 0 ? TextureType::Array : TextureType::TwoD;
}

// As toColor() in raster/shader/texels.h. Done here, it costs nothing for a channel that is not used.
Scalars colorOfWords(const Scalars& words) {
  Scalars color;
  for (const int pair : {0, 1}) {
    const Int two = everyOther(Int(words[0]), Int(words[1]), pair);
    for (const Int channel : {two & 0xffff, two >> 16})
      color.push_back(toFloat(channel) * (1.0F / kTexelWordOne));
  }
  return color;
}

}  // namespace

// GLSL lets no two lanes choose different samplers, but one that was copied may be held by each.
Int Translator::samplerOf(Id image) {
  const Value sampler = valueOf(image)[0];
  if (sampler.isWide()) mayInterleave_ = false;
  const Value firstActive = builder().lowestBit(laneBits(active_) | 1 << (kLanes - 1));
  return clamp(Int(builder().lane(sampler, firstActive)), 0, linkage_.interface.samplerCount - 1);
}

Scalars Translator::readTexture(const Instruction& instruction) {
  const Instruction& imageType = imageTypeOf(module_, instruction[0]);
  TextureRead read{
      .kind = instruction.op == spv::OpImageFetch ? TextureRead::Kind::Fetch : TextureRead::Kind::ByQuads,
      .type = textureTypeOf(imageType),
      .result = instruction.comparesDepth()                  ? SamplerResult::Comparison
                : module_[imageType[0]].op == spv::OpTypeInt ? SamplerResult::Integers
                                                             : SamplerResult::Floats};
  const size_t dimensions = read.type == TextureType::TwoD ? 2 : 3;
  const Scalars given = valueOf(instruction[1]);
  const auto projected = [&](Value value) {
    return instruction.projects() ? Float(value) / Float(given[dimensions]) : value;
  };
  Scalars coordinate;
  for (size_t axis = 0; axis < dimensions; ++axis) coordinate.push_back(projected(given[axis]));
  if (instruction.comparesDepth()) {
    coordinate.resize(3, Int(0));
    coordinate.push_back(projected(valueOf(instruction[2])[0]));
  }
  storeWide(coroutine_.frame(), offsetof(PacketFrame, coordinate), coordinate);
  passImageOperands(instruction, read);

  coroutine_.suspend(Int(info_.reads.size() << kSamplerBits) | samplerOf(instruction[0]));
  info_.reads.push_back(read);

  Scalars texel = receiveTexel(read);
  texel.resize(module_.layoutOfType(instruction.type).scalars);
  return texel;
}

Scalars Translator::receiveTexel(const TextureRead& read) {
  const auto fromFrame = [&] {
    return loadWide(builder().offset(coroutine_.frame(), offsetof(PacketFrame, texel)), 4);
  };
  if (!read.mayGiveWords()) return fromFrame();
  const Address texel = builder().allocate(sizeof(PacketFrame::texel));
  ir::ifElse(
      builder().load(coroutine_.call(offsetof(Call, hasTexelWords)), false),
      [&] { storeWide(texel, 0, colorOfWords(loadWide(coroutine_.texelWords(), 2))); },
      [&] { storeWide(texel, 0, fromFrame()); });
  return loadWide(texel, 4);
}

// A mask says which of these follow it (SPIR-V 1.0, section 3.14).
void Translator::passImageOperands(const Instruction& instruction, TextureRead& read) {
  using enum TextureRead::Kind;
  size_t next = instruction.comparesDepth() ? 3 : 2;
  const uint32_t mask = next < instruction.operands.size() ? instruction[next++] : 0;
  const auto passNext = [&](size_t offset) {
    storeWide(coroutine_.frame(), offset, valueOf(instruction[next++]));
  };
  if ((mask & (spv::ImageOperandsBiasMask | spv::ImageOperandsLodMask)) != 0) {
    if (read.kind != Fetch) read.kind = (mask & spv::ImageOperandsBiasMask) != 0 ? Biased : AtLod;
    passNext(offsetof(PacketFrame, lod));
  }
  if ((mask & spv::ImageOperandsGradMask) != 0) {
    read.kind = ByGradients;
    passNext(offsetof(PacketFrame, gradientX));
    passNext(offsetof(PacketFrame, gradientY));
  }
  if ((mask & (spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask)) != 0) {
    const Scalars offset = valueOf(instruction[next]);
    for (int axis = 0; axis < int(offset.size()); ++axis) read.offset[axis] = offset[axis].bits().value_or(0);
  }
}

Scalars Translator::textureSize(const Instruction& instruction) {
  Builder& code = builder();
  info_.asksTextureSizes = true;
  const Address extents = code.loadAddress(code.offset(coroutine_.draw(), offsetof(DrawInputs, extents)));
  const Address extent = code.offset(extents, samplerOf(instruction[0]) * sizeof(TextureExtent));
  const bool hasLayers = textureTypeOf(imageTypeOf(module_, instruction[0])) == TextureType::Array;
  const Int level = clamp(Int(valueOf(instruction[1])[0]), 0, 31);
  Scalars size;
  for (int axis = 0; axis < module_.layoutOfType(instruction.type).scalars; ++axis) {
    const Int largest(code.loadInput(code.offset(extent, axis * sizeof(int32_t)), false));
    size.push_back(hasLayers && axis == 2 ? largest : max(largest >> level, min(largest, 1)));
  }
  return size;
}

}  // namespace rastrum::glsl::translate
