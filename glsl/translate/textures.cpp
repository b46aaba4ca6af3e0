// A texture function leaves its arguments in the packet's frame, and suspends the shader: see abi.h.
#include <bit>

#include "glsl/translate/translator.h"

namespace rastrum::glsl::translate {
namespace {

// From an OpTypeImage (SPIR-V 1.0, section 3.32.6).
struct ImageType {
  ImageType(const spirv::Module& module, Id sampler) {
    const Instruction& given = module[module[sampler].type];
    const Instruction& image = given.op == spv::OpTypeSampledImage ? module[given[0]] : given;
    dimensions = spv::Dim(image[1]);
    hasIntegers = module[image[0]].op == spv::OpTypeInt;
    hasLayers = image[3] != 0;
    hasSamples = image[4] != 0;
  }

  TextureType texture() const {
    if (dimensions == spv::DimCube) return TextureType::Cube;
    if (dimensions == spv::Dim3D) return TextureType::ThreeD;
    return hasSamples ? TextureType::Multisample : hasLayers ? TextureType::Array : TextureType::TwoD;
  }

  // Not counting layers.
  int axes() const {
    if (dimensions == spv::Dim1D || dimensions == spv::DimBuffer) return 1;
    return dimensions == spv::Dim3D || dimensions == spv::DimCube ? 3 : 2;
  }

  spv::Dim dimensions;
  bool hasIntegers, hasLayers, hasSamples;
};

// As toColor() in raster/shader/texels.h. Done here, it costs nothing for a channel that is not used.
Scalars colorOfWords(const Scalars& words, Int leastAlpha) {
  const Int redGreen = everyOther(Int(words[0]), Int(words[1]), 0),
            blueAlpha = everyOther(Int(words[0]), Int(words[1]), 1);
  Scalars color;
  for (const Int channel :
       {redGreen & 0xffff, redGreen >> 16, blueAlpha & 0xffff, max(blueAlpha >> 16, leastAlpha)})
    color.push_back(toFloat(channel) * (1.0F / kTexelWordOne));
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

Int Translator::extentOf(Id image, int axis) {
  Builder& code = builder();
  info_.asksTextureSizes = true;
  const Address extents = code.loadAddress(code.offset(coroutine_.draw(), offsetof(DrawInputs, extents)));
  return Int(code.loadInput(
      code.offset(extents, samplerOf(image) * sizeof(TextureExtent) + axis * sizeof(int32_t)), false));
}

// A place or a gradient, for the 2D texture that a 1D or a rectangular one is: see SamplerForm.
Scalars Translator::inTextureSpace(Id image, Scalars vector, Value oneHigh) {
  const spv::Dim dimensions = ImageType(module_, image).dimensions;
  if (dimensions == spv::Dim1D) vector.insert(vector.begin() + 1, oneHigh);
  if (dimensions == spv::DimRect)
    for (const int axis : {0, 1}) vector[axis] = Float(vector[axis]) / toFloat(max(extentOf(image, axis), 1));
  return vector;
}

Scalars Translator::coordinateOf(const Instruction& instruction) {
  const Id image = instruction[0];
  const ImageType type(module_, image);
  const Scalars given = valueOf(instruction[1]);
  if (instruction.op == spv::OpImageFetch) {
    const Int x(given[0]);
    if (type.dimensions == spv::DimBuffer)
      return {select(lessUnsigned(x, extentOf(image, 0)), x & (kBufferTextureRow - 1), -1),
              shiftInZeros(x, std::countr_zero(unsigned{kBufferTextureRow}))};
    if (!type.hasSamples) return type.dimensions == spv::Dim1D ? inTextureSpace(image, given, Int(0)) : given;
    const Int sample(valueOf(instruction.operands.back())[0]);
    return {x, given[1], type.hasLayers ? Int(given[2]) * kMaxSamples + sample : sample};
  }
  const int count = type.axes() + int(type.hasLayers);
  const auto projected = [&](Value value) {
    return instruction.projects() ? Float(value) / Float(given[count]) : value;
  };
  Scalars coordinate;
  for (int axis = 0; axis < count; ++axis) coordinate.push_back(projected(given[axis]));
  coordinate = inTextureSpace(image, coordinate, Float(0.5F));
  if (instruction.comparesDepth()) {
    coordinate.resize(3, Int(0));
    coordinate.push_back(projected(valueOf(instruction[2])[0]));
  }
  return coordinate;
}

Scalars Translator::readTexture(const Instruction& instruction) {
  const ImageType type(module_, instruction[0]);
  TextureRead read{
      .kind = instruction.op == spv::OpImageFetch ? TextureRead::Kind::Fetch : TextureRead::Kind::ByQuads,
      .type = type.texture(),
      .result = instruction.comparesDepth() ? SamplerResult::Comparison
                : type.hasIntegers          ? SamplerResult::Integers
                                            : SamplerResult::Floats};
  storeWide(coroutine_.frame(), offsetof(PacketFrame, coordinate), coordinateOf(instruction));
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
  const auto fromCall = [&](size_t field) { return Int(builder().load(coroutine_.call(field), false)); };
  ir::ifElse(
      fromCall(offsetof(Call, hasTexelWords)),
      [&] {
        storeWide(texel, 0,
                  colorOfWords(loadWide(coroutine_.texelWords(), 2), fromCall(offsetof(Call, leastAlpha))));
      },
      [&] { storeWide(texel, 0, fromFrame()); });
  return loadWide(texel, 4);
}

// A mask says which of these follow it (SPIR-V 1.0, section 3.14).
void Translator::passImageOperands(const Instruction& instruction, TextureRead& read) {
  using enum TextureRead::Kind;
  size_t next = instruction.comparesDepth() ? 3 : 2;
  const uint32_t mask = next < instruction.operands.size() ? instruction[next++] : 0;
  if ((mask & (spv::ImageOperandsBiasMask | spv::ImageOperandsLodMask)) != 0) {
    if (read.kind != Fetch) read.kind = (mask & spv::ImageOperandsBiasMask) != 0 ? Biased : AtLod;
    storeWide(coroutine_.frame(), offsetof(PacketFrame, lod), valueOf(instruction[next++]));
  } else if (read.kind == Fetch) {
    storeWide(coroutine_.frame(), offsetof(PacketFrame, lod), {Int(0)});
  }
  if ((mask & spv::ImageOperandsGradMask) != 0) {
    read.kind = ByGradients;
    for (const size_t gradient : {offsetof(PacketFrame, gradientX), offsetof(PacketFrame, gradientY)})
      storeWide(coroutine_.frame(), gradient,
                inTextureSpace(instruction[0], valueOf(instruction[next++]), Float(0)));
  }
  if ((mask & (spv::ImageOperandsConstOffsetMask | spv::ImageOperandsOffsetMask)) != 0) {
    const Scalars offset = valueOf(instruction[next]);
    for (int axis = 0; axis < int(offset.size()); ++axis) read.offset[axis] = offset[axis].bits().value_or(0);
  }
}

Scalars Translator::textureSize(const Instruction& instruction) {
  const Id image = instruction[0];
  const ImageType type(module_, image);
  const Int level =
      instruction.op == spv::OpImageQuerySize ? 0 : clamp(Int(valueOf(instruction[1])[0]), 0, 31);
  Scalars size;
  for (int axis = 0; axis < module_.layoutOfType(instruction.type).scalars - int(type.hasLayers); ++axis) {
    const Int largest = extentOf(image, axis);
    size.push_back(max(largest >> level, min(largest, 1)));
  }
  if (type.hasLayers)
    size.push_back(extentOf(image, 2) >> (type.hasSamples ? std::countr_zero(unsigned{kMaxSamples}) : 0));
  return size;
}

}  // namespace rastrum::glsl::translate
