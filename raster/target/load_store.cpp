#include "raster/target/load_store.h"

#include <algorithm>
#include <utility>

#include "raster/target/resolve.h"
#include "raster/target/tile_image.h"
#include "raster/tile/hi_z.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

constexpr int kDepthIndex = kMaxColorAttachments, kStencilIndex = kDepthIndex + 1;

void fillBlocks(IntLanes* blocks, int count, const Int& value) {
  const Int copy = value;
  for (int block = 0; block < count; ++block) store(blocks[block], copy);
}

// A colour, depth or stencil attachment, with its planes in one tile.
class TileAttachment {
 public:
  template <class AnyAttachment>
  TileAttachment(const PartialRender& partial, const Tile& tile, const AnyAttachment& attachment,
                 Format format, Tile::Plane* planes, const AttachmentClear& clear)
      : target_(attachment.target.view),
        resolve_(attachment.resolve.view),
        load_(attachment.load),
        isStored_(attachment.target && attachment.store == Store::Keep),
        isAveraged_(std::is_same_v<AnyAttachment, ColorAttachment> && !layoutOf(format).isInteger() &&
                    partial.pass.samples > 1),
        holdsDepth_(std::is_same_v<AnyAttachment, DepthAttachment>),
        format_(format),
        layout_(layoutOf(format)),
        planes_(planes),
        clear_(clear),
        samples_(partial.pass.samples),
        tileIndex_(partial.grid.index(tile.origin >> kTileBits)),
        origin_(tile.origin),
        size_(partial.frame.size()) {}

  void load() const {
    if (load_ != Load::Keep) {
      const FourWords words = clearWords();
      for (int word = 0; word < layout_.words(); ++word)
        fillBlocks(planes_[word].data(), kTileBlocks * samples_, floatBitsToInt(words.word[word]));
      return;
    }
    // Blocks beyond the edge of the pass are drawn in too, and Hi-Z reads them.
    if (glm::min(size_ - origin_, kTileSide) != glm::ivec2(kTileSide))
      for (int word = 0; word < layout_.words(); ++word)
        fillBlocks(planes_[word].data(), kTileBlocks * samples_, 0);
    for (int sample = 0; sample < samples_; ++sample) {
      image(target_, std::min(sample, target_.samples - 1))
          .read([&](int block, const FourWords& words) RASTRUM_INLINE_LAMBDA {
            for (int word = 0; word < layout_.words(); ++word) {
              const Float& bits = words.word[word];
              store(planes_[word][block * samples_ + sample],
                    holdsDepth_ ? depthBits(saturate(bits)) : floatBitsToInt(bits));
            }
          });
    }
  }

  void save() const {
    if (!clear_.clearedTiles.empty()) clear_.clearedTiles[tileIndex_] = 0;
    if (resolve_) writeTo(resolve_, 0);
    for (int sample = 0; isStored_ && sample < target_.samples; ++sample) writeTo(target_, sample);
  }

  bool needsPlanesIfUntouched() const { return bool(resolve_); }

  void saveUntouched() const {
    if (!isStored_ || load_ != Load::Clear) return;
    if (!clear_.clearedTiles.empty() && std::exchange(clear_.clearedTiles[tileIndex_], 1) != 0) return;
    for (int sample = 0; sample < target_.samples; ++sample) image(target_, sample).fill(clearWords());
  }

  // Calls copy(plane, how many of its blocks are in use) for each.
  template <class Copy>
  void forEachPlane(const Copy& copy) const {
    for (int word = 0; word < layout_.words(); ++word) copy(planes_[word].data(), kTileBlocks * samples_);
  }

 private:
  TileImage image(const ImageView& view, int sample) const { return {view, sample, origin_, size_}; }

  FourWords clearWords() const {
    FourWords words;
    RASTRUM_UNROLL(i, 4, words.word[i] = intBitsToFloat(clear_.words[i]));
    return words;
  }

  void writeTo(const ImageView& view, int sample) const {
    const TileImage to = image(view, sample);
    const bool averages = isAveraged_ && view.samples == 1, converts = view.format != format_;
    const IntLanes* const first = planes_[0].data() + sample;
    const size_t samples = samples_;
    if (!converts && !averages && layout_.bytes == 4)
      return to.write([=](int block) { return rastrum::load(first[block * samples]); });
    if (!converts && format_ == Format::Rgba8)
      return to.write([=](int block) { return meanOfBytes(first + block * kMaxSamples); });

    to.write([&](int block) RASTRUM_INLINE_LAMBDA {
      if (averages && !areSamplesAlike(planes_, layout_.words(), block))
        return encode(layoutOf(view.format), meanOfSamples(layout_, planes_, block));
      const FourWords words = loadWords(planes_, layout_.words(), block * samples + sample);
      return converts ? encode(layoutOf(view.format), decode(layout_, words)) : words;
    });
  }

  const ImageView &target_, &resolve_;
  Load load_;
  bool isStored_, isAveraged_, holdsDepth_;
  Format format_;
  const PixelLayout& layout_;
  Tile::Plane* planes_;
  const AttachmentClear& clear_;
  int samples_, tileIndex_;
  glm::ivec2 origin_, size_;
};

// Calls visit(TileAttachment) for each that the pass uses.
template <class Visit>
void forEachInTile(const PartialRender& partial, Tile& tile, const Visit& visit) {
  const RenderPass& pass = partial.pass;
  for (const size_t index : EachBit(partial.layout.attachments))
    visit(TileAttachment(partial, tile, pass.color[index], partial.layout.formats[index], tile.color(index),
                         partial.clears[index]));
  visit(TileAttachment(partial, tile, pass.depth, Format::Depth, &tile.depth, partial.clears[kDepthIndex]));
  if (partial.usesStencil)
    visit(TileAttachment(partial, tile, pass.stencil, Format::Stencil, &tile.stencil,
                         partial.clears[kStencilIndex]));
}

// Calls copy(plane, saved, count) for each plane of a tile and its place between partial renders.
template <class Copy>
void forEachSavedPlane(const PartialRender& partial, int tileIndex, Tile& tile, const Copy& copy) {
  IntLanes* saved = &partial.workspace.savedTiles[tileIndex * partial.savedTileSize()];
  forEachInTile(partial, tile, [&](const TileAttachment& attachment) {
    attachment.forEachPlane(
        [&](IntLanes* plane, int count) { copy(plane, std::exchange(saved, saved + count), count); });
  });
}

void placeTile(const PartialRender& partial, int tileIndex, Tile& tile) {
  tile.origin = partial.grid.origin(tileIndex);
  tile.layout = &partial.layout;
  tile.colorPlanes.ensureSize(partial.layout.colorPlanes);
}

glm::ivec4 encodeClear(Format format, const glm::dvec4& clear, bool isDepth) {
  const PixelLayout& layout = layoutOf(format);
  const glm::ivec4 bits = clearBits(layout, clear);
  const Vec4 value(intBitsToFloat(bits.r), intBitsToFloat(bits.g), intBitsToFloat(bits.b),
                   intBitsToFloat(bits.a));
  const FourWords encoded = encode(layout, isDepth ? Vec4(saturate(value.x)) : value);
  glm::ivec4 words(0);
  for (int word = 0; word < layout.words(); ++word)
    words[word] = firstLane(floatBitsToInt(encoded.word[word]));
  return words;
}

ClearedTiles* clearedTilesOf(const RenderTarget& target) {
  return target.texture != nullptr ? target.texture->clearedTiles(target.level, target.layer) : nullptr;
}

template <class AnyAttachment>
AttachmentClear prepareClear(const PartialRender& partial, const AnyAttachment& attachment, Format format) {
  const bool clears = attachment.load == Load::Clear;
  const glm::dvec4 value = clears ? glm::dvec4(attachment.clear) : glm::dvec4(0);
  AttachmentClear clear{encodeClear(format, value, std::is_same_v<AnyAttachment, DepthAttachment>)};
  if (ClearedTiles* const tiles = clearedTilesOf(attachment.resolve)) tiles->forget();
  if (ClearedTiles* const tiles = clearedTilesOf(attachment.target);
      tiles != nullptr && attachment.store == Store::Keep)
    clear.clearedTiles =
        tiles->beginPass(partial.frame.size(), partial.grid.count(), clears ? &clear.words : nullptr);
  return clear;
}

}  // namespace

void beginTile(const PartialRender& partial, int tileIndex, Tile& tile) {
  const DepthAttachment& depth = partial.pass.depth;
  placeTile(partial, tileIndex, tile);
  tile.hasStencil = partial.usesStencil;
  tile.hasReversedDepth = partial.hasReversedDepth;
  tile.observer = partial.observer;
  tile.keepsDepth = (depth.target && depth.store == Store::Keep) || depth.resolve ||
                    partial.observer != nullptr || !partial.isLast;
  // Shading leaves these clear, so only a new tile, or one that a shader threw in, needs it done.
  if (std::exchange(tile.rowsWithVisible, 0) != 0)
    fillBlocks(tile.visible.data(), kTileBlocks * kMaxSamples, kNoPrimitive);
  tile.layers.forget();

  tile.nearest.reset();
  if (partial.isFirst && depth.load != Load::Keep)
    tile.nearest = firstLane(DepthDirection{tile.hasReversedDepth}.distance(
        depthBits(saturate(depth.load == Load::Clear ? depth.clear : 0))));
  HiZ::reset(tile, tile.nearest.value_or(kFarDepthBits));
}

void loadTile(const PartialRender& partial, int tileIndex, Tile& tile) {
  if (partial.isFirst) {
    forEachInTile(partial, tile, [](const TileAttachment& attachment) { attachment.load(); });
  } else {
    forEachSavedPlane(partial, tileIndex, tile,
                      [](IntLanes* plane, IntLanes* saved, int count) { std::copy_n(saved, count, plane); });
  }
}

void storeTile(const PartialRender& partial, int tileIndex, Tile& tile) {
  if (partial.isLast)
    return forEachInTile(partial, tile, [](const TileAttachment& attachment) { attachment.save(); });
  forEachSavedPlane(partial, tileIndex, tile,
                    [](IntLanes* plane, IntLanes* saved, int count) { std::copy_n(plane, count, saved); });
}

bool storeUntouchedTile(const PartialRender& partial, int tileIndex, Tile& tile) {
  placeTile(partial, tileIndex, tile);
  bool needsPlanes = !partial.isFirst || !partial.isLast || partial.observer != nullptr;
  forEachInTile(partial, tile, [&](const TileAttachment& attachment) {
    needsPlanes |= attachment.needsPlanesIfUntouched();
  });
  if (!needsPlanes)
    forEachInTile(partial, tile, [](const TileAttachment& attachment) { attachment.saveUntouched(); });
  return !needsPlanes;
}

RASTRUM_WIDE_END

template <>
void prepareClears<kSimd>(PartialRender& partial) {
  const RenderPass& pass = partial.pass;
  for (const size_t index : EachBit(partial.layout.attachments))
    partial.clears[index] = prepareClear(partial, pass.color[index], partial.layout.formats[index]);
  partial.clears[kDepthIndex] = prepareClear(partial, pass.depth, Format::Depth);
  partial.clears[kStencilIndex] = prepareClear(partial, pass.stencil, Format::Stencil);
}

}  // namespace rastrum
