// A texture object: its images, and how it is sampled (section 3.8).
//
// A program may give its images in any order and of any size, but the samplers need them in one Texture. So
// an image gets storage of its own unless another's has a place for it, and they are gathered when a draw
// first needs them together.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "gl/core/objects.h"
#include "gl/images/image.h"
#include "gl/images/texture_target.h"
#include "gl/vertices/buffer.h"

namespace rastrum::gl {

struct Context;

constexpr float kMaxAnisotropy = 16;

// Table 6.11.
struct SamplerParameters {
  bool usesMipmaps() const { return minFilter != GL_NEAREST && minFilter != GL_LINEAR; }

  GLenum minFilter = GL_NEAREST_MIPMAP_LINEAR, magFilter = GL_LINEAR;
  std::array<GLenum, 3> wrap{GL_REPEAT, GL_REPEAT, GL_REPEAT};
  GLenum compareMode = GL_NONE, compareFunction = GL_LEQUAL;
  float minLod = -1000, maxLod = 1000, maxAnisotropy = 1, lodBias = 0;
  GLenum srgbDecode = GL_DECODE_EXT;
  glm::vec4 borderColor{0};  // Or the bits of integers.
};

struct SamplerObject : Object {
  SamplerParameters parameters;
};

// Storage for levels in a row, of all faces. A place in it is unwritten until an image takes it.
struct MipChain {
  std::shared_ptr<ImageStorage> storage;  // The newest version. No one else keeps it but recorded draws.
  const InternalFormat* format;
  int firstLevel;
  int readsBeforeOptimizing = 4;
  size_t bytesCopied = 0;  // For new versions, since a write last found the storage unused.
};

// One level of one face.
struct TextureImage {
  const InternalFormat* format = nullptr;  // Null until the image is specified.
  bool isUnsized = false;                  // The program left the format's size to us.
  glm::ivec3 size{0};
  std::shared_ptr<MipChain> chain;  // Null if a side is 0.

  // For desktop OpenGL's queries.
  GLenum givenFormat = GL_NONE;
  bool hasFixedSamples = true;
  std::shared_ptr<std::vector<std::byte>>
      blocks;  // Compressed as they came, until the texels change otherwise.
};

// A box of texels in one of those.
struct TextureRegion {
  int level, face;
  glm::ivec3 corner, size;
};

// From `base` to `last`, which the specification calls q.
struct LevelRange {
  bool operator==(const LevelRange&) const = default;

  int base, last;
};

// What a buffer texture shows. The samplers read a copy, which is made anew once the buffer has changed.
struct TextureBuffer {
  int texelCount() const;
  void updateCopy(ThreadPool* threads);

  BufferRange range;
  const InternalFormat* format = findInternalFormat(GL_R8);
  std::shared_ptr<ImageStorage> copy;  // Null if there are no texels.
  std::optional<uint64_t> writesBeforeCopy;
};

class TextureObject : public Object {
 public:
  // A proxy's images have no storage.
  explicit TextureObject(const TextureTarget& target, bool isProxy = false);

  int faces() const { return type == TextureType::Cube ? kCubeFaces : 1; }
  const TextureImage& image(int level, int face = 0) const { return images_[level * faces() + face]; }
  // For a framebuffer. None if there is no such image.
  Image attachment(int level, int layer) const;

  // Replaces an image. The caller must then write all of it.
  void specify(int level, int face, TextureImage image);
  // glTexStorage.
  void makeImmutable(const TextureImage& first, int levels);
  // Calls fill() for each aspect of each slice of the region. Recorded draws go on seeing the old texels.
  using Fill = std::function<void(Aspect aspect, int slice, const ImageView& texels)>;
  void write(Context& context, const TextureRegion& region, const Fill& fill);
  void keepBlocks(int level, int face, std::shared_ptr<std::vector<std::byte>> blocks) {
    imageAt(level, face).blocks = std::move(blocks);
  }
  // The base level's faces must be alike.
  void generateMipmaps(Context& context);

  // None if the base level has no texels. `last` is below `base` if the program has set them so.
  std::optional<LevelRange> levelRange() const;
  // Whether every image of those levels has the format and the size that the first implies (section 3.8.13).
  bool isComplete(LevelRange levels) const;
  // One chain with all those levels, or null if they are not complete.
  MipChain* chainToSample(Context& context, LevelRange levels);

  const TextureTarget& target;
  const TextureType type = target.type;
  const bool isProxy;
  SamplerParameters parameters;
  std::array<GLenum, 4> swizzle{GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
  int baseLevel = 0, maxLevel = 1000;
  int immutableLevels = 0;  // 0 for a texture that is mutable.
  TextureBuffer buffer;
  // The compatibility profile's.
  GLenum depthMode = GL_LUMINANCE;
  bool generatesMipmaps = false;

 private:
  TextureImage& imageAt(int level, int face) { return images_[level * faces() + face]; }
  glm::ivec3 halved(glm::ivec3 size, int times) const;
  bool hasPlace(const MipChain& chain, int level, const TextureImage& image) const;
  bool isInOneChain(LevelRange levels) const;
  std::shared_ptr<MipChain> makeChain(const TextureImage& first, LevelRange levels,
                                      ImageStorage::Start start = ImageStorage::Start::Unwritten) const;
  void fillChain(const std::shared_ptr<MipChain>& chain, LevelRange levels, const TextureImage& first);
  void copyImage(int level, int face, ImageStorage& to, int firstLevel) const;
  void moveImages(Context& context, LevelRange levels, const std::shared_ptr<MipChain>& chain);
  // A chain's storage, which no recorded draw uses any longer. What `replaced` held may be lost.
  ImageStorage& storageToWrite(Context& context, MipChain& chain, const TextureImage* replaced);

  std::vector<TextureImage> images_;
  std::optional<LevelRange> gathered_;  // Known to be complete, and in one chain.
};

}  // namespace rastrum::gl
