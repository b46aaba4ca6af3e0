#include "tests/fuzz/drawing.h"

#include <algorithm>
#include <cstdlib>

#include "raster/renderer.h"
#include "scene/framing.h"
#include "scene/model_painter.h"

namespace rastrum::fuzz {
namespace {

constexpr glm::ivec2 kPictureSize(16);

// The limits allow models that take minutes, on which a fuzzer would learn nothing.
constexpr uint64_t kMostWork = 1 << 18;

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

// In vertices and texels.
uint64_t workOf(const Model& model) {
  uint64_t work = 0;
  for (const ModelImage& image : model.images) work += claimedPixels(image);
  const Pose pose(model);
  for (const Instance& instance : pose.instances())
    for (const Primitive& primitive : model.meshes[instance.mesh].primitives)
      work += 100 + primitive.elementCount();
  return work;
}

Renderer& renderer() {
  static Renderer shared({.threads = 1});
  return shared;
}

// The studio's light is worked out only once.
ModelPainter painterOf(Model model) {
  static std::shared_ptr<const Environment> studio;
  ModelPainter painter(std::make_shared<Model>(std::move(model)), {.environment = studio},
                       renderer().threads());
  studio = painter.settings().environment;
  return painter;
}

// Whatever was wrong with the file had to be found by now.
void drawView(ModelPainter& painter, const View& view) noexcept {
  static Framebuffer target(kPictureSize, {.samples = 4});
  renderer().render(target, {}, [&](Frame& frame) { painter.draw(frame, view); });
}

void drawFramed(ModelPainter& painter, const CameraOptions& options = {}) {
  const Camera camera =
      placeCamera(options, painter.model(), painter.pose(), painter.bounds(), 1, renderer().threads());
  drawView(painter, camera.view(1, painter.bounds()));
}

}  // namespace

void drawModel(Model model) {
  for (const Mesh& mesh : model.meshes)
    for (const Primitive& primitive : mesh.primitives) checkPrimitive(primitive, model);
  if (workOf(model) > kMostWork) return;

  ModelPainter painter = painterOf(std::move(model));
  drawFramed(painter, {.up = painter.model().up});
  if (!painter.model().animations.empty()) {
    painter.setMoment({.animation = 0, .seconds = 0.5}, renderer().threads());
    drawFramed(painter);
  }
  if (!painter.pose().cameras().empty()) drawFramed(painter, {.stored = painter.pose().cameras()[0].camera});
}

// Working out a sky's light takes as long as a thousand parses, so only some skies get that far.
void drawUnderSky(const Model& model, Sky sky) {
  static int skies = 0;
  if (skies++ % 256 != 0 || sky.panorama.pixels().size() > kMostWork) return;
  ModelPainter painter(std::make_shared<Model>(model), {.sky = std::make_shared<Sky>(std::move(sky))},
                       renderer().threads());
  drawFramed(painter);
}

void drawThrough(const Model& model, const Calibration& calibration) {
  ModelPainter painter = painterOf(model);
  drawView(painter, calibration.resized(kPictureSize).view(painter.bounds()));
}

}  // namespace rastrum::fuzz
