#include "scene/formats/image_survey.h"

#include <algorithm>
#include <glm/gtc/epsilon.hpp>

#include "raster/thread_pool.h"
#include "scene/image_file.h"
#include "scene/text/tokenizer.h"

namespace rastrum {
namespace {

constexpr uint8_t kClearBelow = 16, kOpaqueFrom = 240;

// Of the stored values, from 0 to 1.
std::array<glm::vec3, 2> meanColors(const Image& image) {
  glm::vec<4, uint64_t> sum(0), weighed(0);
  for (const Rgba8 pixel : image.pixels()) {
    sum += pixel;
    weighed += glm::ivec4(pixel) * int(pixel.a);
  }
  return {glm::dvec3(sum) / (255.0 * double(image.pixels().size())),
          glm::dvec3(weighed) / (255.0 * double(std::max<uint64_t>(sum.a, 1)))};
}

// Whether none of the four texels around a place is opaque.
bool isSeeThroughAt(const Image& image, const glm::vec2& uv) {
  if (!std::isfinite(uv.x + uv.y)) return false;
  const glm::ivec2 last = glm::fract(uv) * glm::vec2(image.size()) + 0.5F;
  for (const glm::ivec2 step : {glm::ivec2(0, 0), {0, 1}, {1, 0}, {1, 1}}) {
    const glm::ivec2 texel = glm::clamp(last - step, glm::ivec2(0), image.size() - 1);
    if (image(texel.x, texel.y).a >= kOpaqueFrom) return false;
  }
  return true;
}

// Tries one point of each triangle, and another in each, since a tree's leaves all have the same UVs.
bool showsTransparency(const Primitive& mesh, const TextureUse& use, const Image& image) {
  constexpr size_t kSteps = 32;
  for (size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
    const auto uvAt = [&](size_t corner) { return mesh.uvSets[0][mesh.indices[3 * triangle + corner]]; };
    const glm::vec2 shares =
        (glm::vec2(triangle % kSteps, triangle / kSteps % kSteps) + 0.5F) / float(kSteps);
    const glm::vec2 uv = glm::mix(glm::mix(uvAt(0), uvAt(1), shares.x), uvAt(2), shares.y);
    if (isSeeThroughAt(image, use.uvTransform * glm::vec3(uv, 1))) return true;
  }
  return false;
}

}  // namespace

void ImageSurvey::decodeAhead(std::span<const AssetFinder::Result> files) {
  std::vector<std::pair<std::filesystem::path, Findings*>> jobs;
  for (const AssetFinder::Result& file : files) {
    if (!context_.faultOf(file, ImageCheck::Header).empty() || findings_.contains(file.path)) continue;
    jobs.emplace_back(file.path, &findings_[file.path]);
    pixelCount_ += claimedPixels({.source = {.path = file.path}});
  }
  checkTexturePixelCount(pixelCount_);

  const auto decode = [&](size_t job, int) {
    const auto& [path, findings] = jobs[job];
    try {
      findings->pixels =
          std::make_shared<KeptPixels>(decodeImage(readFile(path), inQuotes(path.filename().string())));
    } catch (const BadImage& error) {
      findings->fault = error.what();
    }
  };
  if (context_.threads() && jobs.size() > 1) return context_.threads()->forEach(jobs.size(), decode);
  for (size_t job = 0; job < jobs.size(); ++job) decode(job, 0);
}

EncodedImage ImageSurvey::decoded(const AssetFinder::Result& file) {
  decodeAhead({&file, 1});
  std::string fault = context_.faultOf(file, ImageCheck::Header);
  if (fault.empty()) fault = findings_.at(file.path).fault;
  if (fault.empty())
    return {.name = file.path.string(), .path = file.path, .kept = findings_.at(file.path).pixels};
  context_.warn("drawing without a texture: " + fault);
  return {};
}

const ImageSurvey::Transparency& ImageSurvey::transparencyOf(const EncodedImage& file,
                                                             ScalarChannel opacity) {
  const auto [known, isNew] = findings_.at(file.path).transparency.try_emplace(opacity);
  if (!isNew) return known->second;
  const Image& image = file.kept->peek();
  const ScalarChannel channel = settledFor(image, opacity);
  size_t clear = 0, seeThrough = 0;
  for (const Rgba8 pixel : image.pixels()) {
    const uint8_t alpha = scalarOf(pixel, channel);
    clear += alpha < kClearBelow;
    seeThrough += alpha < kOpaqueFrom;
  }
  const auto count = double(image.pixels().size());
  return known->second = {double(clear) / count, double(seeThrough - clear) / count};
}

// A map may cut shapes out, as for leaves, or show glass. A cut-out is masked, which unlike blending keeps
// the depth order right.
AlphaMode ImageSurvey::alphaModeFor(const EncodedImage& file, ScalarChannel opacity) {
  const auto [clear, partial] = transparencyOf(file, opacity);
  if (partial > 0.1) return AlphaMode::Blend;
  return clear + partial > 0 ? AlphaMode::Mask : AlphaMode::Opaque;
}

bool ImageSurvey::isWhollyClear(const EncodedImage& file) {
  return transparencyOf(file, ScalarChannel::Alpha).clear == 1;
}

bool ImageSurvey::hasMeanColor(const EncodedImage& file, const glm::vec3& color) {
  // The image may have been scaled or compressed since its mean was taken.
  constexpr float kTolerance = 0.08F;
  auto& means = findings_.at(file.path).means;
  if (!means) means = meanColors(file.kept->peek());
  return std::ranges::any_of(
      *means, [&](const glm::vec3& mean) { return glm::all(glm::epsilonEqual(mean, color, kTolerance)); });
}

void keepAtlasesOpaque(Model& model) {
  constexpr size_t kFewestTriangles = 4096;
  std::vector<std::vector<const Primitive*>> users(model.materials.size());
  for (const Mesh& mesh : model.meshes)
    for (const Primitive& primitive : mesh.primitives)
      if (primitive.topology == Topology::Triangles && !primitive.uvSets.empty())
        users[primitive.material].push_back(&primitive);

  for (size_t number = 0; number < users.size(); ++number) {
    Material& material = model.materials[number];
    const TextureUse& use = material.baseColorTexture;
    if (!use || material.alphaMode == AlphaMode::Opaque || material.baseColor.a < 1) continue;
    const ModelImage& image = model.images[use.image];
    if (!image.source.kept || !image.channelMaps.empty()) continue;
    const auto isScan = [&](const Primitive* mesh) {
      return mesh->indices.size() / 3 >= kFewestTriangles &&
             !showsTransparency(*mesh, use, image.source.kept->peek());
    };
    if (std::ranges::all_of(users[number], isScan)) material.alphaMode = AlphaMode::Opaque;
  }
}

}  // namespace rastrum
