#include "scene/scene_renderer.h"

#include <glm/ext/matrix_transform.hpp>
#include <random>

#include "scene/drawing/posed_model.h"
#include "scene/mesh_arrays.h"
#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

std::shared_ptr<const Asset> squareAsset(double z = 0) {
  const std::array<glm::dvec3, 4> vertices{{{-1, -1, z}, {1, -1, z}, {1, 1, z}, {-1, 1, z}}};
  const std::array<int64_t, 6> faces{0, 1, 2, 0, 2, 3};
  return std::make_shared<Asset>(modelOf({.vertices = vertices, .faces = faces}));
}

glm::dmat4 movedBy(const glm::dvec3& offset) { return glm::translate(glm::dmat4(1), offset); }

// From z = 5 without perspective. A unit is 4 pixels, and the origin is at the middle of pixel (8, 8).
Shot shotFromFront() {
  return {{16, 16},
          Calibration{.size = {16, 16},
                      .worldToView = movedBy({0, 0, -5}),
                      .orthographic = true,
                      .focalLength = {4, 4},
                      .principalPoint = {8, 8}}};
}

const ImageRequest kEveryImage{.surfaces = {kDistanceAttachment, kNormalAttachment, kBaseColorAttachment,
                                            kTriangleAttachment, kBarycentricsAttachment},
                               .ids = {IdKind::Object, IdKind::Material}};

TEST_CASE("a pixel's labels are those of the nearest object in its pose") {
  Scene scene{{.shading = Shading::Unlit}};
  scene.add({.asset = squareAsset()});
  const int front = scene.add({.asset = squareAsset(),
                               .pose = movedBy({1, 0, 2}),
                               .factors = {{0, {.baseColor = glm::vec4(1, 0, 0, 1)}}}});
  const RenderedImages images = SceneRenderer({.threads = 2}).render(scene, shotFromFront(), kEveryImage);

  // At (0.5, 0.5), which is (-0.5, 0.5) of the front square.
  CHECK(images.ids.at(IdKind::Object)(10, 6) == front);
  CHECK(images.surfaces.distance(10, 6) == doctest::Approx(3));
  CHECK(images.surfaces.baseColor(10, 6) == Rgba8(255, 0, 0, 255));
  CHECK(images.surfaces.triangle(10, 6) == 1);
  CHECK(glm::distance(images.surfaces.barycentrics(10, 6), {0.25, 0.25, 0.5}) < 1e-5);
  CHECK(images.ids.at(IdKind::Object)(6, 8) == 0);
  CHECK(images.ids.at(IdKind::Material)(0, 0) == -1);
  CHECK(images.surfaces.triangle(0, 0) == -1);
}

TEST_CASE("after any changes, a renderer draws what a new one would") {
  std::mt19937 random(7);
  const auto number = [&] { return double(random() % 200) / 100 - 1; };
  SceneRenderer kept({.threads = 2});
  Scene scene{{.environment = environmentOf(nullptr, kept.threads())}};
  const auto blue =
      std::make_shared<Asset>(Model{.materials = {{.baseColor = {0, 0, 1, 1}}}, .scenes = {ModelScene()}});
  for (int step = 0; step < 27; ++step) {
    if (scene.objects.size() < 2) scene.add({.asset = squareAsset(number())});
    const auto entry = std::next(scene.objects.begin(), int(random() % 2));
    SceneObject& object = entry->second;
    switch (step % 9) {
      case 0: object.pose = movedBy({number(), number(), number()}); break;
      case 1: object.asset = squareAsset(number()); break;
      case 2:
        object.factors[0].baseColor = glm::vec4(glm::abs(glm::dvec4(number(), number(), 1, number())));
        break;
      case 3: object.material = object.material ? nullptr : blue; break;
      case 4: scene.lights.push_back({{.kind = Light::Kind::Point}, movedBy({number(), number(), 3})}); break;
      case 5: object.visible ^= true; break;
      case 6: scene.settings.shading = step % 2 == 0 ? Shading::Phong : Shading::Pbr; break;
      case 7: scene.objects.erase(entry); break;
      default:
        Scene wrong = scene;
        wrong.objects.at(entry->first).moment.animation = 3;
        wrong.objects.at(entry->first).visible = true;
        CHECK_SAYS(errorOf([&] { kept.prepare(wrong); }), "there is no animation 3");
    }
    CAPTURE(step);
    const RenderedImages fresh = SceneRenderer({.threads = 1}).render(scene, shotFromFront(), kEveryImage);
    for (const RenderedImages& images : kept.render(scene, std::vector(2, shotFromFront()), kEveryImage)) {
      CHECK(images.color == fresh.color);
      CHECK(images.surfaces.distance == fresh.surfaces.distance);
      CHECK(images.ids == fresh.ids);
    }
  }
}

TEST_CASE("glass is forgotten when the shading changes") {
  Model glass{.materials = {Material()}, .scenes = {ModelScene()}};
  glass.materials[0].transmission.factor = 1;
  Scene scene;
  scene.add({.asset = squareAsset(), .material = std::make_shared<Asset>(std::move(glass))});
  SceneRenderer kept({.threads = 1});
  kept.render(scene, shotFromFront());

  scene.settings.shading = Shading::Unlit;
  for (int i = 0; i < 100; ++i)
    scene.add({.asset = squareAsset(1), .factors = {{0, {.baseColor = glm::vec4(1, 0, 0, 1)}}}});
  CHECK(kept.render(scene, shotFromFront()).color(8, 8) == Rgba8(255, 0, 0, 255));
}

TEST_CASE("only what a change touches is prepared again") {
  ThreadPool threads(1);
  Scene scene;
  scene.add({.asset = squareAsset()});
  scene.add({.asset = scene.objects[0].asset});
  DrawList list;
  list.update(scene, threads);
  const auto prepared = list.models[0]->prepared;
  list.models[0]->items[0].label = "untouched";

  scene.objects[1].pose = movedBy({1, 0, 0});
  scene.settings.shadows = true;
  list.update(scene, threads);
  CHECK(list.items[0].label == "untouched");
  CHECK(list.items[1].origin.x == 1);
  CHECK(list.models[1]->prepared == prepared);
}

}  // namespace
}  // namespace rastrum::test
