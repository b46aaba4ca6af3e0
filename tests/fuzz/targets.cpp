#include "tests/fuzz/targets.h"

#include "app/batch/name_pattern.h"
#include "app/cli/option_values.h"
#include "bench/report.h"
#include "scene/camera_file.h"
#include "scene/formats/obj/mtl.h"
#include "scene/image_file.h"
#include "tests/fuzz/drawing.h"

namespace rastrum::fuzz {
namespace {

const std::filesystem::path kSeeds = RASTRUM_FUZZ_SEEDS;

// An input may refer to the seeds of every format.
std::filesystem::path inputPath(std::string_view extension) {
  return kSeeds / fmt::format("input.{}", extension);
}

const Model& square() {
  static const Model model = readModel(
      asBytes("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4"),
      inputPath("obj"));
  return model;
}

void drawFile(ByteView bytes, std::string_view extension) {
  drawModel(readModel(bytes, inputPath(extension)));
}

template <class Parse>
void attempt(const Parse& parse, std::string_view text) try {
  parse(text);
} catch (const Error&) {
  return;
}

}  // namespace

void gltf(ByteView bytes) { drawFile(bytes, "gltf"); }
void obj(ByteView bytes) { drawFile(bytes, "obj"); }
void ply(ByteView bytes) { drawFile(bytes, "ply"); }
void stl(ByteView bytes) { drawFile(bytes, "stl"); }

void mtl(ByteView bytes) {
  const LoadOptions options;
  LoadContext context(inputPath("obj"), bytes.size(), options);
  std::vector<obj::MtlMaterial> library;
  obj::readMtl(bytes, inputPath("mtl"), context, library);

  Model model = square();
  obj::MaterialTranslator translator(context, model.images);
  std::vector<Primitive>& primitives = model.meshes[0].primitives;
  for (const obj::MtlMaterial& material : library) {
    primitives.push_back(primitives[0]);
    primitives.back().material = int(model.materials.size());
    model.materials.push_back(translator.translate(material));
  }
  primitives.erase(primitives.begin());
  drawModel(std::move(model));
}

void image(ByteView bytes) {
  Model model = square();
  model.images.push_back({.source = {.bytes = {bytes.begin(), bytes.end()}}});
  model.materials[0].baseColorTexture.image = 0;
  drawModel(std::move(model));
}

// The same path, from seeds of its own, so that the other formats do not take its time.
void ktx2(ByteView bytes) { image(bytes); }

void hdr(ByteView bytes) { drawUnderSky(square(), {.panorama = decodeHdrImage(bytes, "input")}); }

void camera(ByteView bytes) {
  for (const Calibration& calibration : readCameras(bytes)) drawThrough(square(), calibration);
}

void options(ByteView bytes) {
  const std::string_view text = asText(bytes);
  attempt(parsePositive, text);
  attempt(parseSize, text);
  attempt(parsePixel, text);
  attempt(parsePoint, text);
  attempt(parseColor, text);
  attempt(parseAxis, text);
  attempt([](std::string_view name) { NamePattern(std::string(name)).beside(".png").hasFrame(); }, text);
  attempt([](std::string_view results) { bench::fromJson(results, "input"); }, text);
}

}  // namespace rastrum::fuzz
