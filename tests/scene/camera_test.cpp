#include <glm/ext/matrix_transform.hpp>

#include "raster/thread_pool.h"
#include "scene/framing.h"
#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {
namespace {

// An octahedron, which fills much less than its bounding box.
struct Framed {
  Model model;
  std::vector<glm::dvec3> corners;
  Bounds bounds;

  explicit Framed(const glm::dvec3& size, const glm::dvec3& centre = glm::dvec3(0)) {
    Primitive primitive{.topology = Topology::Points,
                        .positions = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};
    for (const glm::dvec3 position : primitive.positions)
      bounds.include(corners.emplace_back(position * size + centre));
    model.meshes = {{.primitives = {primitive}}};
    model.nodes = {{.transform = {.translation = centre, .scale = size}, .mesh = 0}};
    model.scenes = {{.roots = {0}}};
  }

  Camera camera(const CameraOptions& options, double aspect = 1) const {
    ThreadPool threads(1);
    return placeCamera(options, model, Pose(model), bounds, aspect, threads);
  }
};

glm::dvec3 project(const View& view, const glm::dvec3& point) {
  const glm::dvec4 clip = view.eyeRelativeToClip() * glm::dvec4(point - view.eye(), 1);
  return glm::dvec3(clip) / clip.w;
}

}  // namespace

TEST_CASE("a framed model fills nine tenths of the picture and lies between near and far") {
  const Framed models[] = {Framed(glm::dvec3(1)),
                           Framed(glm::dvec3(1e-4)),
                           Framed(glm::dvec3(1e5)),
                           Framed({1, 1, 0}),
                           Framed({1, 0, 1}),
                           Framed({1000, 1, 1}),
                           Framed(glm::dvec3(1), {4e6, 0, -7e6})};
  for (const Framed& framed : models)
    for (const double aspect : {16.0 / 9, 9.0 / 16})
      for (const bool orthographic : {false, true}) {
        const View view = framed.camera({.orthographic = orthographic}, aspect).view(aspect, framed.bounds);
        glm::dvec3 farthest(0);
        for (const glm::dvec3& corner : framed.corners)
          farthest = glm::max(farthest, glm::abs(project(view, corner)));
        CHECK(std::max(farthest.x, farthest.y) == doctest::Approx(0.9).epsilon(1e-4));
        CHECK(farthest.z < 1);
      }
}

TEST_CASE("a skinned model is framed where its joints put it") {
  Framed framed({3, 1, 2}, {50, -20, 10});
  const Camera unskinned = framed.camera({});
  framed.model.meshes[0].primitives[0].influences = {
      {std::vector(6, glm::vec<4, uint16_t>(0)), std::vector(6, glm::vec4(1, 0, 0, 0))}};
  framed.model.nodes = {{.mesh = 0, .skin = 0}, {.transform = framed.model.nodes[0].transform}};
  framed.model.scenes = {{.roots = {0, 1}}};
  framed.model.skins = {{.joints = {1}, .inverseBindMatrices = {glm::mat4(1)}}};
  CHECK(isNear(framed.camera({}).worldToView()[3], unskinned.worldToView()[3]));
}

TEST_CASE("a model that is one point is in the middle of the picture") {
  const Framed point(glm::dvec3(0), {1, 2, 3});
  const glm::dvec3 seen = project(point.camera({}).view(1, point.bounds), {1, 2, 3});
  CHECK(isNear({seen.x, seen.y, 0}, {0, 0, 0}));
  CHECK(std::abs(seen.z) < 1);
}

TEST_CASE("azimuth runs from the front to the right, and elevation towards the up axis") {
  const Framed framed(glm::dvec3(1));
  CHECK(isNear(framed.camera({.azimuthDegrees = 0, .elevationDegrees = 0}).axes[2], {0, 0, 1}));
  CHECK(isNear(framed.camera({.azimuthDegrees = 90, .elevationDegrees = 0}).axes[2], {1, 0, 0}));
  CHECK(isNear(framed.camera({.azimuthDegrees = 0, .elevationDegrees = 90}).axes[2], {0, 1, 0}));
  const Camera zUp = framed.camera({.azimuthDegrees = 0, .elevationDegrees = 0, .up = {0, 0, 1}});
  CHECK(isNear(zUp.axes[1], {0, 0, 1}));
  CHECK(isNear(zUp.axes[2], {0, -1, 0}));
}

TEST_CASE("an eye and a target give gluLookAt's matrix, even from straight above") {
  const Framed framed(glm::dvec3(1));
  const glm::dvec3 eye(-1, 2, 3), target(0.5, 0, 0), point(4, 5, 6);
  CHECK(isNear(framed.camera({.eye = eye, .target = target}).worldToView() * glm::dvec4(point, 1),
               glm::lookAt(eye, target, {0, 1, 0}) * glm::dvec4(point, 1)));
  CHECK(isNear(framed.camera({.eye = glm::dvec3(0, 5, 0)}).axes[0], {1, 0, 0}));
  CHECK_SAYS(errorOf([&] { framed.camera({.eye = eye, .target = eye}); }), "both at");
}

TEST_CASE("from inside a model, both what is close and what is far are between the planes") {
  const Framed room(glm::dvec3(10));
  const View view = room.camera({.eye = glm::dvec3(0), .target = glm::dvec3(0, 0, -5)}).view(1, room.bounds);
  CHECK(std::abs(project(view, {0, 0, -0.02}).z) < 1);
  CHECK(std::abs(project(view, {0, 0, -10}).z) < 1);
}

TEST_CASE("an orbit keeps the target, a turn keeps the eye, and neither passes a pole") {
  Camera camera;
  camera.lookAt({0, 0, 2}, {0, 0, 0});
  camera.move({.orbit = {90, 0}});
  CHECK(isNear(camera.eye(), {2, 0, 0}));
  camera.move({.turn = {90, 0}});
  CHECK(isNear(camera.eye(), {2, 0, 0}));
  CHECK(isNear(camera.target, {2, 0, 2}));
  camera.move({.orbit = {0, 200}});
  CHECK(isNear(camera.eye(), {2, 2, 2}));
}

TEST_CASE("a stored orthographic camera keeps its place, and is never cropped") {
  Framed framed(glm::dvec3(1));
  framed.model.cameras = {{.orthographic = true, .halfSize = {3, 2}, .nearDistance = 1, .farDistance = 9}};
  framed.model.nodes.push_back({.transform = {.translation = {0, 0, 5}}, .camera = 0});
  CHECK_SAYS(errorOf([&] { framed.camera({.stored = 0}); }), "no node");
  framed.model.scenes[0].roots.push_back(1);
  CHECK(isNear(project(framed.camera({.stored = 0}, 2).view(2, framed.bounds), {2, 2, 0}), {0.5, 1, 0}));
  CHECK(isNear(project(framed.camera({.stored = 0}, 1).view(1, framed.bounds), {3, 1.5, 0}), {1, 0.5, 0}));
}

TEST_CASE("a stored perspective camera widens for a narrow picture, and needs a field of view") {
  Framed framed(glm::dvec3(1));
  framed.model.cameras = {{.fovYRadians = 2 * std::atan(0.5), .aspectRatio = 2}};
  framed.model.nodes[0].camera = 0;
  CHECK(framed.camera({.stored = 0}, 3).fovDegrees == doctest::Approx(53.130102));
  CHECK(framed.camera({.stored = 0}, 1).fovDegrees == doctest::Approx(90));
  CHECK(!framed.camera({.stored = 0}).nearDistance);
  framed.model.cameras[0].fovYRadians = 45;
  CHECK_SAYS(errorOf([&] { framed.camera({.stored = 0}); }), "camera 0 has no field of view");
}

TEST_CASE("reversed depth is near over distance, and tells a centimetre apart at 300 metres") {
  const Framed city(glm::dvec3(5000));
  const View view = city.camera({.eye = glm::dvec3(0), .target = glm::dvec3(0, 0, -1)}).view(1, city.bounds);
  const auto depthAt = [](const View& from, double distance) {
    return project(from.withReversedDepth(), {0, 0, -distance}).z;
  };
  CHECK(depthAt(view, 1e-4) < 1);
  CHECK(depthAt(view, 5000) > 0);
  CHECK(float(depthAt(view, 299.99)) > std::nextafter(float(depthAt(view, 300)), 1.0F));

  const View given = Camera{.target = {0, 0, -1}, .nearDistance = 2, .farDistance = 10}.view(1, city.bounds);
  for (const double distance : {2.0, 5.0, 10.0})
    CHECK(depthAt(given, distance) == doctest::Approx(2 * (10 - distance) / (8 * distance)));
}

TEST_CASE("a fitted far plane cuts nothing, however deep the scene") {
  for (const double size : {1e3, 1e9, 1e10, 1e11, 1e20}) {
    const Framed deep{glm::dvec3(size)};
    const View view =
        deep.camera({.eye = glm::dvec3(0), .target = glm::dvec3(0, 0, -1)}).view(1, deep.bounds);
    CHECK(project(view.withReversedDepth(), {0, 0, -size}).z > 0);
  }
}

TEST_CASE("an orthographic camera sees nothing behind an eye that was placed, but zooming in cuts nothing") {
  const Framed framed(glm::dvec3(1));
  const View placed =
      framed.camera({.eye = glm::dvec3(0, 0, 0.5), .orthographic = true}).view(1, framed.bounds);
  CHECK(project(placed, {0, 0, 0.501}).z < -1);
  CHECK(project(placed, {0, 0, 0.499}).z > -1);
  Camera zoomed = framed.camera({.azimuthDegrees = 0, .elevationDegrees = 0, .orthographic = true});
  zoomed.move({.zoom = 100});
  CHECK(project(zoomed.view(1, framed.bounds), {0, 0, 1}).z > -1);
}

TEST_CASE("framing includes the shadow on the ground") {
  // From 45 degrees up, the top corner's shadow falls twice the radius to the side.
  const Framed framed(glm::dvec3(1));
  const View view =
      framed.camera({.azimuthDegrees = 0, .elevationDegrees = 20, .towardsKeyLight = glm::dvec3(-1, 1, 0)})
          .view(1, framed.bounds);
  CHECK(project(view, {2, -1, 0}).x == doctest::Approx(0.9));
  CHECK(project(view, {-1, 0, 0}).x == doctest::Approx(-0.9));
}

}  // namespace rastrum::test
