// Captures get passed around, so nothing in one is trusted. What the pipeline checks for every caller, such
// as a viewport or the last vertex of an array, is left to it.
#include <algorithm>
#include <bit>

#include "gl/capture/capture.h"

namespace rastrum::capture {
namespace {

constexpr size_t kMostSamplers = 3 * glsl::kMaxSamplersInStage, kMostBlocks = 3 * glsl::kMaxBlocksInStage;
constexpr size_t kMostUniforms = 3 * 4 * glsl::kMaxUniformVectors;

void requireWithin(std::string_view what, int64_t value, int64_t lowest, int64_t highest) {
  if (value < lowest || value > highest)
    throw Error("{} is {}, and not from {} to {}", what, value, lowest, highest);
}

template <class Item>
const Item& itemAt(const std::vector<Item>& items, size_t index, std::string_view kind) {
  if (index >= items.size()) throw Error("there is no {} {}: there are {}", kind, index, items.size());
  return items[index];
}

// An error says which item it is about.
template <class Item, class Check>
void checkEach(std::string_view kind, const std::vector<Item>& items, const Check& check) {
  for (size_t index = 0; index < items.size(); ++index) {
    try {
      check(items[index]);
    } catch (const Error& fault) {
      throw Error("{} {}: {}", kind, index, fault.what());
    }
  }
}

int64_t layersAt(const TextureDescription& texture, int level) {
  return texture.type == TextureType::ThreeD ? std::max(texture.layers >> level, 1) : texture.layers;
}

uint64_t bytesOfImage(const TextureDescription& texture, int level, int border = 0) {
  const glm::ivec2 size = glm::max(texture.size >> level, 1) + 2 * border;
  return uint64_t(size.x) * size.y * layoutOf(texture.format).bytes *
         (texture.type == TextureType::Multisample ? kMaxSamples : 1);
}

void checkPlace(const TextureDescription& texture, int level, int layer) {
  requireWithin("the level", level, 0, texture.levels - 1);
  requireWithin("the layer", layer, 0, layersAt(texture, level) - 1);
}

bool areTwins(Format a, Format b) {
  const DrawState plain{.encodesSrgb = false};
  return plain.formatSeen(a) == plain.formatSeen(b);
}

class Checker {
 public:
  Checker(const Capture& capture, const Limits& limits) : capture_(capture), left_(limits) {}

  void checkAll() {
    requireWithin("the number of programs", std::ssize(capture_.programs), 0, int64_t(left_.programs));
    checkEach("texture", capture_.textures, [&](const TextureRecord& texture) { checkTexture(texture); });
    checkEach("program", capture_.programs, checkProgram);
    checkEach("pass", capture_.passes, [&](const PassRecord& pass) { checkPassRecord(pass); });
    checkImage(capture_.picture);
  }

 private:
  static void spend(uint64_t& left, uint64_t amount, std::string_view what) {
    if (amount > left) throw Error("with it, the capture is past its limit of {}", what);
    left -= amount;
  }

  void checkTexture(const TextureRecord& texture) {
    const TextureDescription& shape = texture.description;
    requireWithin("the width", shape.size.x, 1, kMaxImageSide);
    requireWithin("the height", shape.size.y, 1, kMaxImageSide);
    const bool isCube = shape.type == TextureType::Cube;
    requireWithin("the number of layers", shape.layers, isCube ? kCubeFaces : 1,
                  isCube ? kCubeFaces : kMaxLayers);
    requireWithin("the number of levels", shape.levels, 1, kMaxLevels);
    for (int level = 0; level < shape.levels; ++level)
      spend(left_.textureBytes, sizeof(Texture) + bytesOfImage(shape, level, 1) * layersAt(shape, level),
            "texture memory");
    checkEach("image", texture.images, [&](const StoredImage& image) {
      checkPlace(shape, image.level, image.layer);
      const uint64_t needed = bytesOfImage(shape, image.level);
      if (capture_.data[image.texels].size() != needed)
        throw Error("it has {} of {} bytes", image.texels.size, needed);
      spend(left_.samples, needed, "pixels");
    });
  }

  static void checkProgram(const ProgramRecord& program) {
    requireWithin("the version of GLSL", program.glslVersion, 100, 460);
    requireWithin("the number of shaders", std::ssize(program.shaders), 1, 256);
    requireWithin("the number of uniforms", std::ssize(program.uniforms), 0, kMostUniforms);
    for (const NamedLocation& attribute : program.attributes)
      requireWithin("an attribute's location", attribute.location, 0, kMaxAttributes - 1);
    for (const NamedLocation& output : program.outputs) {
      requireWithin("an output's location", output.location, 0, kMaxColorAttachments - 1);
      requireWithin("an output's index", output.index, 0, 1);
    }
  }

  void checkImage(const ImageReference& image) const {
    const TextureDescription& texture = itemAt(capture_.textures, image.texture, "texture").description;
    checkPlace(texture, image.level, image.layer);
    if (!areTwins(image.format, texture.format))
      throw Error("a texture of {} cannot be taken as {}", name(texture.format), name(image.format));
  }

  void checkPassRecord(const PassRecord& pass) {
    requireWithin("the width", pass.size.x, 1, kMaxImageSide);
    requireWithin("the height", pass.size.y, 1, kMaxImageSide);
    requireWithin("the number of samples", pass.samples, 1, kMaxSamples);
    requireWithin("the number of layers", pass.layers, 1, kMaxLayers);
    requireWithin("the number of attachments", std::ssize(pass.attachments), 0, kMaxColorAttachments + 2);
    spend(left_.samples, uint64_t(pass.size.x) * pass.size.y * pass.samples * pass.layers, "pixels");
    checkEach("attachment", pass.attachments, [&](const AttachmentRecord& attachment) {
      requireWithin("the index", attachment.index, 0,
                    attachment.role == Role::Color ? kMaxColorAttachments - 1 : 0);
      checkImage(attachment.image);
      if (attachment.copy) checkImage(*attachment.copy);
      if (attachment.copy && !pass.commands.empty()) throw Error("only a pass without draws can copy");
      const double highest = attachment.role == Role::Depth ? 1 : UINT8_MAX;
      if (const auto& clear = attachment.clear;
          clear && attachment.role != Role::Color && !(clear->x >= 0 && clear->x <= highest))
        throw Error("it cannot be cleared to {}", clear->x);
    });
    checkEach("draw", pass.commands, [&](const Command& command) {
      if (const auto* const draw = std::get_if<DrawRecord>(&command)) checkDraw(pass, *draw);
    });
  }

  void checkDraw(const PassRecord& pass, const DrawRecord& draw) {
    const uint64_t uniformBytes = capture_.data[draw.uniforms].size();
    for (const UniformPlace& uniform : itemAt(capture_.programs, draw.program, "program").uniforms)
      if (uint64_t{uniform.offset} + uniform.size > uniformBytes)
        throw Error("uniform {:?} is not within the draw's {} bytes", uniform.name, uniformBytes);
    requireWithin("the number of blocks", std::ssize(draw.blocks), 0, kMostBlocks);
    checkEach("block", draw.blocks, [&](const BlockRecord& block) { capture_.data[block.bytes]; });
    requireWithin("the number of samplers", std::ssize(draw.samplers), 0, kMostSamplers);
    checkEach("sampler", draw.samplers, [&](const SamplerRecord& sampler) { checkSampler(pass, sampler); });

    if (const Indices indices = indicesOf(draw, capture_.data);
        indices.isBound() && (draw.first != 0 || draw.count != indices.count()))
      throw Error("it must draw all of its {} indices", indices.count());
    const auto [lowest, highest] = vertexRangeOf(draw, capture_.data);
    spend(left_.vertices,
          uint64_t(std::max<int64_t>(highest - lowest, draw.count)) * std::max(draw.instances, 1U),
          "vertices");
    requireWithin("the number of attributes", std::ssize(draw.attributes), 0, kMaxAttributes);
    checkEach("attribute", draw.attributes, [&, lowest = lowest](const AttributeRecord& attribute) {
      requireWithin("the location", attribute.location, 0, kMaxAttributes - 1);
      requireWithin("the first element", attribute.first, 0, attribute.divisor == 0 ? lowest : 0);
      const size_t bytes = capture_.data[attribute.elements].size();
      if (!attribute.array && bytes != sizeof(glm::vec4))
        throw Error("a constant has 16 bytes, not {}", bytes);
    });
  }

  void checkSampler(const PassRecord& pass, const SamplerRecord& sampler) const {
    requireWithin("the element", sampler.element, 0, kMostSamplers - 1);
    if (!sampler.texture) return;
    const TextureDescription& texture = itemAt(capture_.textures, *sampler.texture, "texture").description;
    const Sampling& sampling = sampler.sampling;
    requireWithin("the base level", sampling.baseLevel, 0, texture.levels - 1);
    requireWithin("the last level", sampling.maxLevel, sampling.baseLevel, INT16_MAX);
    requireWithin("the anisotropy", sampling.maxAnisotropy, 1, 16);
    requireWithin("the number of texels", sampler.bufferTexels, 0, int64_t{texture.size.x} * texture.size.y);
    for (const AttachmentRecord& attachment : pass.attachments)
      if (const ImageReference& image = attachment.image;
          attachment.isWritten && image.texture == sampler.texture && image.level >= sampling.baseLevel &&
          image.level <= sampling.maxLevel)
        throw Error("it reads an image that the pass writes");
  }

  const Capture& capture_;
  Limits left_;
};

}  // namespace

void check(const Capture& capture, const Limits& limits) { Checker(capture, limits).checkAll(); }

}  // namespace rastrum::capture
