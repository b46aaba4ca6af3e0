#include "scene/shading/environment.h"

#include <algorithm>
#include <cstring>
#include <vector>

#include "raster/shader.h"
#include "raster/simd/rgba8.h"
#include "scene/shading/brdf.h"
#include "scene/shading/color.h"
#include "scene/shading/studio_light.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

using FloatFaces = CubeTexture::Faces<FloatImage>;

// The directions, not normalized, of 16 texels of a face from `first` on, counted in rows.
Vec3 texelDirections(int face, int side, int first) {
  const Float index = toFloat(laneNumber() + first) + 0.5F, row = floor(index / side);
  const Float right = (index - row * side) * (2.0F / float(side)) - 1,
              down = (row + 0.5F) * (2.0F / float(side)) - 1;
  const CubeAxes& axes = cubeAxes(face);
  return glm::vec3(axes.outward) + Vec3(right) * glm::vec3(axes.right) + Vec3(down) * glm::vec3(axes.down);
}

void storePixels(glm::vec4* to, const Vec3& color) {
  storeRecords([to](int lane) { return to + lane; }, color.x, color.y, color.z, 1);
}

void storePixels(Rgba8* to, const Vec3& color) {
  store(reinterpret_cast<int32_t*>(to), packRgba8({color, 1}));
}

// A cube of colorOf(unit direction). `side` is a multiple of 4.
template <class Pixel, class ColorOf>
CubeTexture::Faces<Grid<Pixel>> paintCube(int side, ThreadPool& threads, const ColorOf& colorOf) {
  CubeTexture::Faces<Grid<Pixel>> faces;
  threads.forEach(kCubeFaces, [&](size_t face, int) {
    faces[face] = Grid<Pixel>({side, side});
    for (int first = 0; first < side * side; first += kLanes)
      storePixels(&faces[face].pixels()[first], colorOf(normalize(texelDirections(int(face), side, first))));
  });
  return faces;
}

// Looks a panorama up by direction, with +Y at its top and +X in its middle.
class Panorama {
 public:
  // Averages blocks of texels down to about what a cube of this side can hold.
  Panorama(const Grid<glm::vec3>& image, int cubeSide) {
    const int block = std::max(std::min(image.width() / (4 * cubeSide), image.height()), 1);
    FloatImage shrunk(image.size() / block, glm::vec4(0));
    for (int y = 0; y < shrunk.height() * block; ++y)
      for (int x = 0; x < shrunk.width() * block; ++x)
        shrunk(x / block, y / block) += glm::vec4(inRange(image(x, y)), 1) / float(block * block);
    texture_ = Texture2D(shrunk, {.mipmaps = false});
  }

  Vec3 operator()(const Vec3& direction) const {
    const Vec2 uv(0.5F + atan(direction.z, direction.x) * (0.5F / kPi), acos(direction.y) * (1 / kPi));
    return textureLod(Sampler2D(texture_, {.wrapV = Wrap::ClampToEdge}), uv, 0).rgb();
  }

 private:
  static constexpr float kBrightest = 1e7F;  // Far above the sun, and far below overflow.

  // In this order of arguments, NaN becomes 0.
  static glm::vec3 inRange(const glm::vec3& light) {
    return glm::min(glm::max(glm::vec3(0), light), kBrightest);
  }

  Texture2D texture_;
};

FloatFaces sharpRadiance(const Sky* sky, ThreadPool& threads) {
  constexpr int kSide = Environment::kSide;
  if (sky == nullptr)
    return paintCube<glm::vec4>(kSide, threads, [](const Vec3& d) { return Vec3(studioLight(d)); });
  if (sky->isPanorama()) return paintCube<glm::vec4>(kSide, threads, Panorama(sky->panorama, kSide));
  const CubeTexture linear(sky->faces, {.srgb = true});
  const Float level = log2(float(linear.side()) / kSide);
  return paintCube<glm::vec4>(kSide, threads,
                              [&](const Vec3& d) { return textureLod(linear, d, level).rgb(); });
}

// Half vectors around +Z, spread as GGX facets are. The points lie on a golden-ratio spiral.
Vec3 ggxHalfVector(const Float& index, int count, const Float& alpha) {
  const Float share = (index + 0.5F) / count, turns = fract(index * std::numbers::phi_v<float>);
  const Float cosineSquared = (1 - share) / (1 + (alpha * alpha - 1) * share),
              sine = sqrt(max(1 - cosineSquared, 0));
  return {sine * sineOfTurns(turns + 0.25F), sine * sineOfTurns(turns), sqrt(cosineSquared)};
}

// Each sample reads the mip level that matches the solid angle it stands for, so that few give no noise
// (Colbert and Krivanek, "GPU-Based Importance Sampling", 2007).
FloatFaces blurredRadiance(const CubeTexture& sharp, int level, ThreadPool& threads) {
  const float rootRoughness = float(level) / Environment::kRoughestLevel;
  const Float alpha = pow<4>(rootRoughness);
  const int count = 16 << (2 * (level - 2)) << (level == 2 ? 1 : 0);
  constexpr float kTexelAngle = 4 * kPi / (6 * Environment::kSide * Environment::kSide);

  std::vector<glm::vec4> samples;  // The light's direction around +Z, and the level to read.
  for (int first = 0; first < count; first += kLanes) {
    const Vec3 half = ggxHalfVector(toFloat(laneNumber() + first), count, alpha);
    const Vec3 light = reflect(Vec3(0, 0, -1), half);
    const Float mip = 0.5F * log2(4 / (ggxDistribution(half.z, alpha) * (float(count) * kTexelAngle))) + 0.5F;
    samples.resize(first + kLanes);
    storeRecords([&](int lane) { return &samples[first + lane]; }, light.x, light.y, light.z, round(mip));
  }
  std::erase_if(samples, [](const glm::vec4& sample) { return sample.z <= 0; });

  return paintCube<glm::vec4>(Environment::kSide >> level, threads, [&](const Vec3& normal) {
    // No texel's centre lies on an axis.
    const Vec3 tangent = normalize(cross(Vec3(0, 1, 0), normal)), bitangent = cross(normal, tangent);
    Vec3 sum(0);
    float weight = 0;
    for (const glm::vec4& sample : samples) {
      sum +=
          textureLod(sharp, tangent * sample.x + bitangent * sample.y + normal * sample.z, sample.w).rgb() *
          sample.z;
      weight += sample.z;
    }
    return sum / weight;
  });
}

float sumOfLanes(const Float& values) {
  float sum = 0;
  for (const float value : lanes(values)) sum += value;
  return sum;
}

// Projects the light onto nine spherical harmonics, and weighs each band as a cosine lobe does.
std::array<glm::vec3, 9> diffuseCoefficients(const CubeTexture& sharp) {
  constexpr int kLevel = 3, kSide = Environment::kSide >> kLevel;
  constexpr std::array kWeights{1.0F,      2.0F,      2.0F,       2.0F,     15.0F / 4,
                                15.0F / 4, 15.0F / 4, 15.0F / 16, 5.0F / 16};
  Vec3 sums[9];
  for (Vec3& sum : sums) sum = Vec3(0);
  Float sphere = 0;
  for (int face = 0; face < kCubeFaces; ++face) {
    for (int first = 0; first < kSide * kSide; first += kLanes) {
      const Vec3 onCube = texelDirections(face, kSide, first), d = normalize(onCube);
      const Float solidAngle = pow<3>(inversesqrt(dot(onCube, onCube)));
      const Vec3 light = textureLod(sharp, d, kLevel).rgb() * solidAngle;
      const Float basis[9]{
          1, d.x, d.y, d.z, d.x * d.y, d.y * d.z, d.z * d.x, d.x * d.x - d.y * d.y, 3 * d.z * d.z - 1};
      for (int i = 0; i < 9; ++i) sums[i] += light * basis[i];
      sphere += solidAngle;
    }
  }
  std::array<glm::vec3, 9> coefficients;
  for (int i = 0; i < 9; ++i)
    coefficients[i] = glm::vec3(sumOfLanes(sums[i].x), sumOfLanes(sums[i].y), sumOfLanes(sums[i].z)) *
                      (kWeights[i] / sumOfLanes(sphere));
  return coefficients;
}

// The table's first and last texels stand for exactly 0 and 1.
Texture2D albedoTable(ThreadPool& threads) {
  constexpr int kSide = Environment::kAlbedoSide, kSamples = 256;
  Image table({kSide, kSide});
  threads.forEach(kSide, [&](size_t row, int) {
    const Float roughness = float(row) / (kSide - 1), alpha = max(roughness * roughness, 1e-4F);
    for (int first = 0; first < kSide; first += kLanes) {
      const Float nv = max(toFloat(laneNumber() + first) / (kSide - 1), 0.01F);
      const Vec3 view(sqrt(1 - nv * nv), 0, nv);
      Vec3 sum(0);
      for (int index = 0; index < kSamples; ++index) {
        const Vec3 half = ggxHalfVector(index, kSamples, alpha);
        const Float vh = max(dot(view, half), 0), nl = max(2 * vh * half.z - nv, 0);
        const Float reflected = 4 * smithVisibility(nl, nv, alpha) * nl * vh / half.z;
        // At alpha = 1 those vectors are spread by their cosine, which suits sheen's light directions.
        const Vec3 light = ggxHalfVector(index, kSamples, 1);
        sum += Vec3(reflected * (1 - fresnelWeight(vh)), reflected * fresnelWeight(vh),
                    kPi * sheenLobe(light.z, nv, normalize(light + view).z, roughness));
      }
      storePixels(&table(first, int(row)), sqrt(sum / kSamples));
    }
  });
  return Texture2D(table, {.mipmaps = false});
}

// A shadow from low down would run out of the picture.
glm::vec3 keyLight(const std::array<glm::vec3, 9>& diffuse) {
  const glm::vec3 luminance(0.2126F, 0.7152F, 0.0722F);
  const glm::vec3 brightest(glm::dot(diffuse[1], luminance), glm::dot(diffuse[2], luminance),
                            glm::dot(diffuse[3], luminance));
  const float across = glm::length(glm::vec2(brightest.x, brightest.z));
  return glm::normalize(glm::vec3(brightest.x, std::max({brightest.y, across, 1e-6F}), brightest.z));
}

Environment prefilter(const Sky* sky, ThreadPool& threads) {
  std::vector<FloatFaces> levels;
  levels.push_back(sharpRadiance(sky, threads));
  const CubeTexture sharp(levels);
  // Level 1's lobe is narrower than its texels.
  levels.push_back(paintCube<glm::vec4>(Environment::kSide / 2, threads,
                                        [&](const Vec3& d) { return textureLod(sharp, d, 1).rgb(); }));
  for (int level = 2; level <= Environment::kRoughestLevel; ++level)
    levels.push_back(blurredRadiance(sharp, level, threads));

  // Only the sun in a mirror is cut off, and tone mapping leaves nothing of the difference.
  const std::array<glm::vec3, 9> diffuse = diffuseCoefficients(sharp);
  const float brightest = 1000 * std::max({diffuse[0].r, diffuse[0].g, diffuse[0].b, 1e-20F});
  threads.forEach(levels.size() * kCubeFaces, [&](size_t index, int) {
    const std::span<glm::vec4> pixels = levels[index / kCubeFaces][index % kCubeFaces].pixels();
    for (size_t first = 0; first < pixels.size(); first += kQuads)
      store(&pixels[first].x, sqrt(load(&pixels[first].x) * (1 / brightest)));
  });
  return {CubeTexture(levels, {.mipmaps = false, .compact = true}), brightest, diffuse, albedoTable(threads),
          keyLight(diffuse)};
}

CubeTexture::Faces<Image> toneMappedFaces(const Grid<glm::vec3>& image, float exposure, ThreadPool& threads) {
  const int side = std::clamp(image.width() / 8 * 4, 64, 1024);
  const Panorama panorama(image, side);
  return paintCube<Rgba8>(side, threads,
                          [&](const Vec3& d) { return encodeSrgb(toneMap(panorama(d) * exposure)); });
}

}  // namespace
RASTRUM_WIDE_END

template <>
Environment makeEnvironment<kSimd>(const Sky* sky, ThreadPool& threads) {
  return prefilter(sky, threads);
}

template <>
CubeTexture::Faces<Image> displayFaces<kSimd>(const Grid<glm::vec3>& panorama, float exposure,
                                              ThreadPool& threads) {
  return toneMappedFaces(panorama, exposure, threads);
}

}  // namespace rastrum
