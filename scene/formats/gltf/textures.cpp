#include "scene/formats/gltf/textures.h"

#include "scene/formats/gltf/data/uri.h"

namespace rastrum::gltf {
namespace {

// OpenGL's numbers.
constexpr uint64_t kNearest = 9728, kLinear = 9729;
constexpr uint64_t kNearestMipNearest = 9984, kNearestMipLinear = 9986, kLinearMipLinear = 9987;
constexpr uint64_t kRepeat = 10497, kClampToEdge = 33071, kMirroredRepeat = 33648;

Wrap readWrap(JsonPart part) {
  switch (part.wholeNumber(kRepeat)) {
    case kRepeat: return Wrap::Repeat;
    case kClampToEdge: return Wrap::ClampToEdge;
    case kMirroredRepeat: return Wrap::MirroredRepeat;
    default: throw part.error("is {}, which is no wrap mode", part.wholeNumber());
  }
}

uint64_t readFilter(JsonPart part) {
  const uint64_t code = part.wholeNumber(kLinearMipLinear);
  if (code != kNearest && code != kLinear && (code < kNearestMipNearest || code > kLinearMipLinear))
    throw part.error("is {}, which is no filter", code);
  return code;
}

Sampling readSampler(JsonPart sampler) {
  // The filters that blend texels have the odd numbers.
  const auto texelFilter = [](uint64_t code) { return code % 2 == 1 ? Filter::Linear : Filter::Nearest; };
  const uint64_t minify = readFilter(sampler["minFilter"]);
  return {.magnify = texelFilter(readFilter(sampler["magFilter"])),
          .minify = texelFilter(minify),
          .mip = minify >= kNearestMipLinear    ? MipFilter::Linear
                 : minify >= kNearestMipNearest ? MipFilter::Nearest
                                                : MipFilter::None,
          .wrapU = readWrap(sampler["wrapS"]),
          .wrapV = readWrap(sampler["wrapT"])};
}

}  // namespace

Textures::Textures(const Source& source, std::vector<ModelImage>& images)
    : source_(source),
      images_(images),
      textureParts_(source.root["textures"].items()),
      samplerParts_(source.root["samplers"].items()),
      imageParts_(source.root["images"].items()),
      added_(imageParts_.size()) {}

TextureUse Textures::use(JsonPart info) {
  if (!info) return {};
  const JsonPart texture = textureParts_[info.required("index").link(textureParts_.size(), "textures")];
  const int image = chooseImage(texture);
  if (image < 0) return {};

  const int sampler = texture["sampler"].link(samplerParts_.size(), "samplers");
  const JsonPart transform = info.extension("KHR_texture_transform");
  const JsonPart uvSet = transform["texCoord"] ? transform["texCoord"] : info["texCoord"];
  return {.image = image,
          .sampling = sampler < 0 ? Sampling() : readSampler(samplerParts_[sampler]),
          .uvSet = int(std::min<uint64_t>(uvSet.wholeNumber(), INT32_MAX)),
          .scale = float(info["scale"].number(info["strength"].number(1)))};
}

// The first sound one of the texture's images. That of the core specification is the fallback of the others.
int Textures::chooseImage(JsonPart texture) {
  std::vector<int> choices;
  for (const JsonPart& owner :
       {texture.extension("KHR_texture_basisu"), texture.extension("EXT_texture_webp"),
        texture.extension("EXT_texture_avif"), texture})
    if (owner["source"]) choices.push_back(owner["source"].link(imageParts_.size(), "images"));

  for (const int& choice : choices) {
    const bool hasFallback = &choice != &choices.back();
    std::string fault;
    if (!added_[choice])
      added_[choice] = addImage(choice, hasFallback ? ImageCheck::Pixels : ImageCheck::Header, fault);
    if (const int image = added_[choice].value_or(-1); image >= 0) return image;
    if (!fault.empty())
      source_.context.warn((hasFallback ? "drawing a texture's fallback: " : "drawing without a texture: ") +
                           fault);
  }
  return -1;
}

int Textures::addImage(int index, ImageCheck check, std::string& fault) {
  LoadContext& context = source_.context;
  const JsonPart part = imageParts_[index], uri = part["uri"];
  if (uri && !isDataUri(uri)) return addFile(uri, check, fault);

  const std::string label = fmt::format("images[{}]", index);
  EncodedImage image{.name = fmt::format("{}: {}", context.path().string(), label)};
  if (uri) {
    try {
      image.bytes = decodeDataUri(uri);
    } catch (const Error& error) {
      fault = error.what();
      return -1;
    }
  } else {
    const ByteView bytes = source_.buffers.view(part.required("bufferView")).bytes;
    context.claimMemory(bytes.size(), 1, "images");
    image.bytes.assign(bytes.begin(), bytes.end());
  }
  fault = context.faultOf(image, label, check);
  if (!fault.empty()) return -1;
  images_.push_back({.source = std::move(image)});
  return int(images_.size()) - 1;
}

int Textures::addFile(JsonPart uri, ImageCheck check, std::string& fault) {
  const AssetFinder::Result found = findUri(uri, source_.context.assets(), AssetFinder::Search::Nearby);
  fault = source_.context.faultOf(found, check);
  if (!fault.empty()) return -1;
  const auto [known, isNew] = addedFiles_.try_emplace(found.path, int(images_.size()));
  if (isNew) images_.push_back({.source = {.name = found.path.string(), .path = found.path}});
  return known->second;
}

}  // namespace rastrum::gltf
