#include <cmath>

#include "raster/thread_pool.h"
#include "scene/posing/deform.h"
#include "tests/scene/formats/fixtures.h"
#include "tests/scene/pointer_animation.h"

namespace rastrum::test {
namespace {

constexpr const char* kQuarterTurnAboutZ = "[0, 0, 0.7071067811865476, 0.7071067811865476]";

// Animates node 0 with keys at 1 and 3 seconds.
template <class Value>
Model animated(Gltf file, const char* path, const char* interpolation, const std::vector<Value>& values) {
  const std::string input = file.addFloats<float>({1, 3}), output = file.addFloats(values);
  return file
      .set("/animations/0",
           fmt::format(R"({{"channels": [{{"sampler": 0, "target": {{"node": 0, "path": "{}"}}}}],
      "samplers": [{{"input": {}, "output": {}, "interpolation": "{}"}}]}})",
                       path, input, output, interpolation))
      .load();
}

// Where the triangle's corner (1, 0, 0) ends up.
glm::dvec3 cornerIn(const Model& model, const Moment& moment = {}) {
  ThreadPool threads(1);
  const Pose pose(model, moment);
  DeformedVertices vertices;
  deform(onlyPrimitive(model), pose.instances()[0], threads, vertices);
  return pose.instances()[0].world * glm::dvec4(vertices.positions[1], 1);
}

glm::dvec3 cornerAt(const Model& model, double seconds) {
  return cornerIn(model, {.animation = 0, .seconds = seconds});
}

}  // namespace

TEST_CASE("a node scales, rotates and translates, inside its parent, in double precision") {
  Gltf file;
  file.set("/nodes/0", R"({"mesh": 0, "scale": [2, 1, 1], "translation": [0.001, 0, 0]})")
      .set("/nodes/0/rotation", kQuarterTurnAboutZ)
      .set("/nodes/1", R"({"children": [0], "matrix": [1,0,0,0, 0,-1,0,0, 0,0,1,0, 1e8,0,0,1]})")
      .set("/scenes/0/nodes", "[1]");
  CHECK(isNear(cornerIn(file.load()), {1e8 + 0.001, -2, 0}));
}

TEST_CASE("a pose holds the chosen scene, with its instances, lights and cameras in world space") {
  Gltf file;
  file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", "0")
      .set("/nodes/0/scale", "[4, 4, 4]")
      .set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})")
      .set("/extensions/KHR_lights_punctual/lights/0/type", R"("spot")")
      .set(
          "/nodes/1",
          R"({"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}, "scale": [5, 5, 5], "rotation": [0, 1, 0, 0]})")
      .set("/scenes/1/nodes", "[1]");
  const Model model = file.load();
  Pose pose(model);
  REQUIRE(pose.instances().size() == 3);
  CHECK(isNear(pose.instances()[2].world[3], {0, 2, 0}));
  CHECK(pose.lights().empty());

  pose.evaluate(model, {.scene = 1});
  CHECK(pose.instances().empty());
  CHECK(isNear(pose.lights()[0].direction, {0, 0, 1}));
  CHECK(isNear(pose.cameras()[0].world[0], {-1, 0, 0}));
  CHECK_SAYS(errorOf([&] { pose.evaluate(model, {.scene = 2}); }), "no scene 2");
}

TEST_CASE("a chain of 100,000 nodes overflows no stack") {
  std::string nodes = "[";
  for (int i = 1; i <= 100'000; ++i) nodes += fmt::format(R"({{"children":[{}],"translation":[1,0,0]}},)", i);
  CHECK(cornerIn(Gltf().set("/nodes", nodes + R"({"mesh":0}])").load()).x == 100'001);
}

TEST_CASE("step and linear key frames hold their ends") {
  const Points keys = {{0, 2, 0}, {0, 6, 0}};
  const Model step = animated(Gltf(), "translation", "STEP", keys),
              linear = animated(Gltf(), "translation", "LINEAR", keys);
  CHECK((cornerAt(step, 2.9).y == 2 && cornerAt(step, 3).y == 6));
  CHECK((cornerAt(linear, 0).y == 2 && cornerAt(linear, 1.5).y == 3 && cornerAt(linear, 9).y == 6));
  CHECK(cornerIn(linear).y == 0);
  CHECK(linear.animations[0].duration == 3);
}

TEST_CASE("a spline through two points of a cubic, with its slopes, is that cubic") {
  const Points keys = {{0, 99, 0}, {0, 1, 0}, {0, 3, 0}, {0, 27, 0}, {0, 27, 0}, {0, 99, 0}};
  CHECK(cornerAt(animated(Gltf(), "translation", "CUBICSPLINE", keys), 1.5).y ==
        doctest::Approx(1.5 * 1.5 * 1.5));
}

TEST_CASE("a rotation turns at a steady rate, the short way") {
  const Model model =
      animated<glm::vec4>(Gltf(), "rotation", "LINEAR", {{0, 0, 0, 1}, {0, 0, -std::sqrt(0.75), -0.5}});
  CHECK(isNear(cornerAt(model, 1.5), {std::sqrt(0.75), 0.5, 0}));
}

TEST_CASE("morph weights come from the animation, else the node, else the mesh") {
  Gltf file;
  file.setInPrimitive("/targets", R"([{"POSITION": 0}])").set("/meshes/0/weights", "[0.5]");
  CHECK(cornerIn(file.load()).x == 1.5);
  CHECK(cornerIn(file.set("/nodes/0/weights", "[2]").load()).x == 3);
  CHECK(cornerAt(animated<float>(file, "weights", "LINEAR", {0, -1}), 2).x == 0.5);
}

TEST_CASE("joints alone place a skinned mesh, with weights from all sets, however far out it is") {
  Gltf file;
  for (const char set : {'0', '1'}) {
    file.setInPrimitive(std::string("/attributes/JOINTS_") + set,
                        file.addAccessor(std::string(12, char(set - '0')), 5121, "VEC4", 3));
    file.setInPrimitive(std::string("/attributes/WEIGHTS_") + set,
                        file.addFloats(std::vector(3, glm::vec4(0.25f))));
  }
  glm::mat4 unbind(1);
  unbind[3].x = 2;
  file.set("/skins/0/joints", "[1, 2]")
      .set("/skins/0/inverseBindMatrices", file.addFloats<glm::mat4>({glm::mat4(1), unbind}))
      .set(
          "/nodes",
          R"([{"mesh": 0, "skin": 0, "scale": [9, 9, 9]}, {"translation": [1e8, 0, 0], "children": [2]}, {}])")
      .set("/nodes/2/rotation", kQuarterTurnAboutZ);
  // Half way between (1, 0, 0) and (0, 3, 0).
  const Model model = file.load();
  CHECK(isNear(cornerIn(model), {1e8 + 0.5, 1.5, 0}));
  ThreadPool threads(2);
  CHECK(worldBounds(model, Pose(model), threads).high.y == doctest::Approx(1.5));
}

TEST_CASE("a skinned normal stays square to its stretched surface") {
  const Primitive primitive{
      .positions = {{0, 0, 0}}, .normals = {{1, 1, 0}}, .influences = {{{{0, 0, 0, 0}}, {{1, 0, 0, 0}}}}};
  glm::mat4 stretch(1);
  stretch[0].x = -2;
  ThreadPool threads(1);
  DeformedVertices vertices;
  deform(primitive, {.joints = {&stretch, 1}}, threads, vertices);
  CHECK(isNear(vertices.normals[0], glm::normalize(glm::dvec3(-0.5, 1, 0))));
}

TEST_CASE("world bounds fit the vertices, not their turned box") {
  const Model model = Gltf().set("/nodes/0/rotation", "[0, 0, 0.3826834324, 0.9238795325]").load();
  ThreadPool threads(2);
  const Bounds bounds = worldBounds(model, Pose(model), threads);
  CHECK(isNear(bounds.low, std::sqrt(0.5) * glm::dvec3(-0.5, 0, 0)));
  CHECK(isNear(bounds.high, std::sqrt(0.5) * glm::dvec3(1, 1, 0)));
}

TEST_CASE("a time reaches a key that rounding to six decimals has put a little later") {
  const AnimationChannel steps{
      .interpolation = KeyInterpolation::Step, .width = 1, .times = {0, 0.666667F}, .values = {1, 2}};
  double value = 0;
  sampleChannel(steps, 2.0 / 3, {&value, 1});
  CHECK(value == 2);
  sampleChannel(steps, 0.6666, {&value, 1});
  CHECK(value == 1);
}

TEST_CASE("a key frame that is no number leaves its property at rest") {
  const Model model = animated(Gltf(), "translation", "STEP", Points{{5, 0, 0}, {0, NAN, 0}});
  CHECK(isNear(cornerAt(model, 1), {6, 0, 0}));
  CHECK(isNear(cornerAt(model, 3), {1, 0, 0}));
}

TEST_CASE("a hidden node hides the meshes and lights of its tree but no camera, until a pointer shows it") {
  Gltf file;
  file.set("/extensions/KHR_lights_punctual/lights/0/type", R"("point")")
      .set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})")
      .set("/nodes", R"([{"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}},
          {"mesh": 0, "camera": 0,
           "extensions": {"KHR_lights_punctual": {"light": 0}, "KHR_node_visibility": {"visible": true}}}])");
  animatePointer(file, "/nodes/0/extensions/KHR_node_visibility/visible",
                 file.addAccessor(bytesOf<uint8_t>({0, 7}), 5121, "SCALAR", 2), "STEP");
  const Model model = file.load();
  const auto counts = [&](const Moment& moment) {
    const Pose pose(model, moment);
    return std::array{pose.instances().size(), pose.lights().size(), pose.cameras().size()};
  };
  CHECK(counts({}) == std::array<size_t, 3>{0, 0, 1});
  CHECK(counts({.animation = 0, .seconds = 0.9}) == std::array<size_t, 3>{0, 0, 1});
  CHECK(counts({.animation = 0, .seconds = 1}) == std::array<size_t, 3>{1, 1, 1});
}

TEST_CASE("pointers animate nodes, single morph weights, extensions' factors, lights and cameras") {
  Gltf file;
  file.set("/extensions/KHR_lights_punctual/lights/0", R"({"type": "spot", "spot": {}})")
      .set("/cameras/0", R"({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}})")
      .set("/materials/0/extensions/KHR_materials_ior", "{}")
      .setInPrimitive("/targets", R"([{"POSITION": 0}, {"POSITION": 0}])");
  for (const char* pointer :
       {"/nodes/0/weights/1", "/materials/0/extensions/KHR_materials_ior/ior",
        "/extensions/KHR_lights_punctual/lights/0/spot/outerConeAngle", "/cameras/0/perspective/yfov"})
    animatePointer(file, pointer, file.addFloats<float>({1, 2}));
  animatePointer(file, "/nodes/0/translation", file.addFloats<glm::vec3>({{0, 0, 0}, {0, 8, 0}}));
  const Model model = file.load();
  CHECK(model.warnings.empty());
  Pose pose(model, {.animation = 0, .seconds = 0.25});
  CHECK(std::ranges::equal(pose.instances()[0].morphWeights, std::array{0.0F, 1.25F}));
  CHECK(pose.instances()[0].world[3].y == 2);
  CHECK(pose.animatedMaterial(0)->ior == 1.25F);
  CHECK(pose.light(0).outerConeRadians == 1.25F);
  CHECK(pose.camera(0).fovYRadians == 1.25);
  pose.evaluate(model);
  CHECK((pose.animatedMaterial(0) == nullptr && pose.camera(0).fovYRadians == 1));
}

TEST_CASE("a pointer that leads nowhere, or has key frames of another type, is left out with a warning") {
  for (const char* pointer : {"/nodes/1/scale", "/nodes/0/matrix", "/nodes/0/weights", "/nodes/0/rotation",
                              "/nodes/0/scale/1", "/materials/0/emissiveFactorX", "/extras/wind", ""}) {
    CAPTURE(pointer);
    Gltf file;
    animatePointer(file, pointer, file.addFloats(Points(2, glm::vec3(1))));
    const Model model = file.load();
    CHECK(model.animations.at(0).channels.empty());
    CHECK_SAYS(allWarnings(model), fmt::format("'{}' is left out", pointer).c_str());
  }
}

}  // namespace rastrum::test
