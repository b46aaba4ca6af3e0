// One libFuzzer target for each parser. Any input must give an Error, or a model that keeps its promises.
#include <algorithm>
#include <cstdlib>

#include "raster/thread_pool.h"
#include "scene/formats/obj/mtl.h"
#include "scene/image_file.h"
#include "scene/pose.h"

namespace rastrum {
namespace {

constexpr std::string_view kFormat = RASTRUM_FUZZED_FORMAT;

// A folder that does not exist, so that an input reaches no file.
std::filesystem::path inputPath() { return fmt::format("no-such-folder/model/input.{}", kFormat); }

void require(bool promise) {
  if (!promise) std::abort();
}

void checkPrimitive(const Primitive& primitive, const Model& model) {
  const size_t count = primitive.positions.size();
  const auto fits = [&](const auto& array) { return array.empty() || array.size() == count; };
  require(count > 0 && fits(primitive.normals) && fits(primitive.tangents) && fits(primitive.colors));
  require(std::ranges::all_of(primitive.uvSets, fits));
  require(std::ranges::all_of(primitive.indices, [&](uint32_t index) { return index < count; }));
  require(size_t(primitive.material) < model.materials.size());
}

void checkModel(const Model& model) {
  for (const Mesh& mesh : model.meshes)
    for (const Primitive& primitive : mesh.primitives) checkPrimitive(primitive, model);
  // Posing follows every other link, under the sanitizers' eyes.
  static ThreadPool threads(1);
  worldBounds(model, Pose(model), threads);
  for (int animation = 0; animation < std::ssize(model.animations); ++animation)
    worldBounds(model, Pose(model, {.animation = animation, .seconds = 0.5}), threads);
}

void readLibrary(ByteView bytes) {
  const LoadOptions options;
  LoadContext context(inputPath(), bytes.size(), options);
  std::vector<obj::MtlMaterial> materials;
  obj::readMtl(bytes, inputPath(), context, materials);
  std::vector<ModelImage> images;
  obj::MaterialTranslator translator(context, images);
  for (const obj::MtlMaterial& material : materials) translator.translate(material);
}

void read(ByteView bytes) {
  if (kFormat == "hdr")
    decodeHdrImage(bytes, "input");
  else if (kFormat == "mtl")
    readLibrary(bytes);
  else
    checkModel(readModel(bytes, inputPath()));
}

}  // namespace
}  // namespace rastrum

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    rastrum::read({data, size});
  } catch (const rastrum::Error&) {
    return 0;
  }
  return 0;
}
