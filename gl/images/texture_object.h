// A texture object: its images, and how it is sampled (section 3.8).
//
// A program may give its images in any order and of any size, but the samplers need them in one Texture. So
// an image gets storage of its own unless another's has a place for it, and they are gathered when a draw
// first needs them together.
#pragma once

#include <optional>
#include <vector>

#include "gl/core/objects.h"
#include "gl/images/image.h"

namespace rastrum::gl {

struct Context;

constexpr int kMax3DTextureSide = kMaxLayers;
constexpr float kMaxAnisotropy = 16;

// Table 6.11.
struct SamplerParameters {
  bool usesMipmaps() const { return minFilter != GL_NEAREST && minFilter != GL_LINEAR; }

  GLenum minFilter = GL_NEAREST_MIPMAP_LINEAR, magFilter = GL_LINEAR;
  std::array<GLenum, 3> wrap{GL_REPEAT, GL_REPEAT, GL_REPEAT};
  GLenum compareMode = GL_NONE, compareFunction = GL_LEQUAL;
  float minLod = -1000, maxLod = 1000, maxAnisotropy = 1;
};

struct SamplerObject : Object {
  SamplerParameters parameters;
};

// Storage for levels in a row, of all faces.
struct MipChain {
  std::shared_ptr<ImageStorage> storage;  // The newest version. No one else keeps it but recorded draws.
  const InternalFormat* format;
  int firstLevel;
  int readsBeforeOptimizing = 4;
};

// One level of one face.
struct TextureImage {
  const InternalFormat* format = nullptr;  // Null until the image is specified.
  bool isUnsized = false;                  // The program left the format's size to us.
  glm::ivec3 size{0};
  std::shared_ptr<MipChain> chain;  // Null if a side is 0.
};

// From `base` to `last`, which the specification calls q.
struct LevelRange {
  bool operator==(const LevelRange&) const = default;

  int base, last;
};

class TextureObject : public Object {
 public:
  explicit TextureObject(TextureType type) : type(type), images_(size_t(faces()) * kMaxLevels) {}

  int faces() const { return type == TextureType::Cube ? kCubeFaces : 1; }
  const TextureImage& image(int level, int face = 0) const { return images_[level * faces() + face]; }
  // For a framebuffer. None if there is no such image.
  Image attachment(int level, int layer) const;

  // Replaces an image with one that is to be written whole. Returns whether it is all zero.
  bool specify(Context& context, int level, int face, TextureImage image);
  // glTexStorage.
  void makeImmutable(const InternalFormat& format, glm::ivec3 size, int levels);
  // An image's storage, which no recorded draw uses any longer.
  ImageStorage& storageToWrite(Context& context, int level, int face);
  // The base level's faces must be alike.
  void generateMipmaps(Context& context);

  // None if the base level has no texels.
  std::optional<LevelRange> levelRange() const;
  // Whether every image of those levels has the format and the size that the first implies (section 3.8.13).
  bool isComplete(LevelRange levels) const;
  // One chain with all those levels, or null if they are not complete.
  MipChain* chainToSample(Context& context, LevelRange levels);

  const TextureType type;
  SamplerParameters parameters;
  std::array<GLenum, 4> swizzle{GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
  int baseLevel = 0, maxLevel = 1000;
  int immutableLevels = 0;  // 0 for a texture that is mutable.

 private:
  TextureImage& imageAt(int level, int face) { return images_[level * faces() + face]; }
  glm::ivec3 halved(glm::ivec3 size, int times) const;
  bool hasPlace(const MipChain& chain, int level, const TextureImage& image) const;
  std::shared_ptr<MipChain> makeChain(const TextureImage& first, int firstLevel, int levels) const;
  std::shared_ptr<MipChain> gather(Context& context, LevelRange levels);

  std::vector<TextureImage> images_;
  std::optional<LevelRange> gathered_;  // Known to be complete, and in one chain.
};

// The longest side that the first level of a texture may have.
int maxSide(TextureType type);
// How many levels there are from this size down to one texel.
int levelsInChain(TextureType type, glm::ivec3 size);
// Throws GL_INVALID_VALUE unless a texture of this type can have the level.
void checkLevel(TextureType type, GLint level);

// For GL_TEXTURE_2D, GL_TEXTURE_CUBE_MAP and so on. Throws GL_INVALID_ENUM for any other.
TextureType textureTypeOf(GLenum target);

// A target that names one image of each level: a cube's face, but not the cube.
struct ImageTarget {
  // Throws GL_INVALID_ENUM unless the target is one for calls of 2, or of 3, dimensions.
  ImageTarget(GLenum target, int dimensions);

  TextureType type;
  int face = 0;
};

}  // namespace rastrum::gl
