#include "gl/images/texture_object.h"

#include <glm/common.hpp>

#include "gl/core/context.h"

namespace rastrum::gl {
namespace {

// A program that updates a large texture between each two draws would pay for a copy of it each time. Once
// it has paid about what a pass costs to store and load again, its updates run the recorded draws instead.
constexpr size_t kMostBytesCopied = size_t{16} << 20;

}  // namespace

TextureObject::TextureObject(const TextureTarget& target, bool isProxy)
    : target(target), isProxy(isProxy), images_(size_t(faces()) * kMaxLevels) {
  if (target.hasMipmaps()) return;
  parameters.minFilter = parameters.magFilter = target.isMultisample() ? GL_NEAREST : GL_LINEAR;
  parameters.wrap.fill(GL_CLAMP_TO_EDGE);
}

Image TextureObject::attachment(int level, int layer) const {
  const bool isCube = type == TextureType::Cube;
  const TextureImage& from = image(level, isCube ? layer : 0);
  if (!from.chain || (!isCube && layer >= from.size.z)) return {};
  return {from.chain->storage,
          from.format,
          level - from.chain->firstLevel,
          layer,
          from.size,
          from.chain->storage->texels.sampleCount()};
}

glm::ivec3 TextureObject::halved(glm::ivec3 size, int times) const {
  const glm::ivec3 smaller = glm::max(size >> times, 1);
  return {smaller.x, smaller.y, type == TextureType::ThreeD ? smaller.z : size.z};
}

bool TextureObject::hasPlace(const MipChain& chain, int level, const TextureImage& image) const {
  const Texture& texels = chain.storage->texels;
  const int index = level - chain.firstLevel;
  return chain.format == image.format && index >= 0 && index < texels.levelCount() &&
         image.size == glm::ivec3(texels.size(index), texels.imageCount(index) / faces());
}

std::shared_ptr<MipChain> TextureObject::makeChain(const TextureImage& first, LevelRange levels,
                                                   ImageStorage::Start start) const {
  const TextureDescription shape{
      .type = type, .size = first.size, .layers = first.size.z, .levels = levels.last - levels.base + 1};
  return std::make_shared<MipChain>(
      MipChain{std::make_shared<ImageStorage>(*first.format, shape, start), first.format, levels.base});
}

void TextureObject::fillChain(const std::shared_ptr<MipChain>& chain, LevelRange levels,
                              const TextureImage& first) {
  for (int level = levels.base; level <= levels.last; ++level)
    for (int face = 0; face < faces(); ++face)
      imageAt(level, face) = {first.format,
                              first.isUnsized,
                              halved(first.size, level - levels.base),
                              chain,
                              first.givenFormat,
                              first.hasFixedSamples,
                              level == levels.base ? image(level, face).blocks : nullptr};
  gathered_ = levels;
}

void TextureObject::specify(int level, int face, TextureImage image) {
  if (!isProxy && std::min({image.size.x, image.size.y, image.size.z}) > 0) {
    const auto host = std::ranges::find_if(images_, [&](const TextureImage& other) {
      return other.chain && hasPlace(*other.chain, level, image);
    });
    // Room for levels that never come costs little, since it is never touched.
    const int more =
        level == 0 && parameters.usesMipmaps() ? std::min(target.levelsInChain(image.size) - 1, maxLevel) : 0;
    image.chain = host != images_.end() ? host->chain : makeChain(image, {level, level + more});
  }
  imageAt(level, face) = std::move(image);
  gathered_.reset();
}

void TextureObject::makeImmutable(const TextureImage& first, int levels) {
  const auto chain = isProxy ? nullptr : makeChain(first, {0, levels - 1}, ImageStorage::Start::Zero);
  std::ranges::fill(images_, TextureImage{});
  fillChain(chain, {0, levels - 1}, first);
  if (!isProxy) immutableLevels = levels;
}

void TextureObject::copyImage(int level, int face, ImageStorage& to, int firstLevel) const {
  const TextureImage& from = image(level, face);
  for (const Aspect aspect : kAspects)
    for (int layer = face; from.format->has(aspect) && layer < face + from.size.z; ++layer)
      to.of(aspect).write(attachment(level, layer).view(aspect), level - firstLevel, layer);
}

ImageStorage& TextureObject::storageToWrite(Context& context, MipChain& chain, const TextureImage* replaced) {
  context.recorder.finishDrawingInto(*chain.storage);
  const auto isKept = [&](const TextureImage& image) {
    return image.chain.get() == &chain && &image != replaced;
  };
  if (chain.storage.use_count() == 1) {
    chain.bytesCopied = 0;
  } else if (std::ranges::any_of(images_, isKept)) {
    chain.bytesCopied += chain.storage->bytes;
    if (chain.bytesCopied > kMostBytesCopied) context.recorder.finishUsing(*chain.storage);
  }

  if (chain.storage.use_count() > 1) {
    auto version = std::make_shared<ImageStorage>(*chain.format, chain.storage->texels.description(),
                                                  ImageStorage::Start::Unwritten);
    for (int level = 0; level < kMaxLevels; ++level)
      for (int face = 0; face < faces(); ++face)
        if (isKept(image(level, face))) copyImage(level, face, *version, chain.firstLevel);
    chain.storage = std::move(version);
  }
  chain.storage->noteChange();
  return *chain.storage;
}

void TextureObject::write(Context& context, const TextureRegion& region, const Fill& fill) {
  if (isProxy || std::min({region.size.x, region.size.y, region.size.z}) == 0) return;
  keepBlocks(region.level, region.face, nullptr);
  const TextureImage& to = image(region.level, region.face);
  ImageStorage& storage = storageToWrite(context, *to.chain, region.size == to.size ? &to : nullptr);
  for (const Aspect aspect : kAspects)
    for (int slice = 0; to.format->has(aspect) && slice < region.size.z; ++slice)
      storage.of(aspect).write(region.level - to.chain->firstLevel, region.face + region.corner.z + slice,
                               region.corner, region.size,
                               [&](const ImageView& texels) { fill(aspect, slice, texels); });
  if (generatesMipmaps && region.level == baseLevel && to.format->has(Aspect::Color) &&
      !to.format->isInteger() && isComplete({baseLevel, baseLevel}))
    generateMipmaps(context);
}

void TextureObject::moveImages(Context& context, LevelRange levels, const std::shared_ptr<MipChain>& chain) {
  for (int level = levels.base; level <= levels.last; ++level) {
    for (int face = 0; face < faces(); ++face) {
      context.recorder.finishDrawingInto(*image(level, face).chain->storage);
      copyImage(level, face, *chain->storage, chain->firstLevel);
      imageAt(level, face).chain = chain;
    }
  }
}

void TextureObject::generateMipmaps(Context& context) {
  const std::optional<LevelRange> levels = levelRange();
  if (!levels || levels->last <= levels->base) return;
  const LevelRange base{levels->base, levels->base};
  TextureImage first = image(levels->base);
  gathered_.reset();
  if (!isInOneChain(base) ||
      levels->last >= first.chain->firstLevel + first.chain->storage->texels.levelCount()) {
    first.chain = makeChain(first, *levels);
    moveImages(context, base, first.chain);
  }
  MipChain& chain = *first.chain;
  storageToWrite(context, chain, nullptr)
      .texels.generateMipmaps(levels->base - chain.firstLevel, &context.recorder.renderer().threads(),
                              levels->last - chain.firstLevel);
  fillChain(first.chain, *levels, first);
}

std::optional<LevelRange> TextureObject::levelRange() const {
  if (immutableLevels > 0) {
    const int base = std::min(baseLevel, immutableLevels - 1);
    return LevelRange{base, std::clamp(maxLevel, base, immutableLevels - 1)};
  }
  if (baseLevel >= kMaxLevels || !image(baseLevel).chain) return std::nullopt;
  return LevelRange{baseLevel,
                    std::min(baseLevel + target.levelsInChain(image(baseLevel).size) - 1, maxLevel)};
}

bool TextureObject::isComplete(LevelRange levels) const {
  const TextureImage& first = image(levels.base);
  if (!first.chain || levels.last < levels.base ||
      levels.last - levels.base >= target.levelsInChain(first.size))
    return false;
  for (int level = levels.base; level <= levels.last; ++level)
    for (int face = 0; face < faces(); ++face)
      if (const TextureImage& other = image(level, face);
          other.format != first.format || other.size != halved(first.size, level - levels.base))
        return false;
  return true;
}

bool TextureObject::isInOneChain(LevelRange levels) const {
  return std::all_of(&image(levels.base), &image(levels.last) + faces(),
                     [&](const TextureImage& other) { return other.chain == image(levels.base).chain; });
}

MipChain* TextureObject::chainToSample(Context& context, LevelRange levels) {
  if (gathered_ != levels) {
    if (!isComplete(levels)) return nullptr;
    if (!isInOneChain(levels)) {
      // The levels that fit at either end come too, lest a change of range gather them all again.
      LevelRange all = levels;
      while (all.base > 0 && isComplete({all.base - 1, all.last})) --all.base;
      while (isComplete({all.base, all.last + 1})) ++all.last;
      moveImages(context, all, makeChain(image(all.base), all));
    }
    gathered_ = levels;
  }
  return image(levels.base).chain.get();
}

}  // namespace rastrum::gl
