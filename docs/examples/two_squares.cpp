// Moves one square in front of another, and prints the id and the depth in the middle of each frame.
#include <scene/mesh_arrays.h>
#include <scene/scene_renderer.h>

using namespace rastrum;

int main() try {
  const glm::dvec3 vertices[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
  const int64_t faces[] = {0, 1, 2, 0, 2, 3};
  const auto square = std::make_shared<Asset>(modelOf({.vertices = vertices, .faces = faces}));
  Scene scene;
  scene.add({.asset = square});
  const int nearer = scene.add({.asset = square});

  Camera camera;
  camera.lookAt({0, 0, 5}, {0, 0, 0});
  SceneRenderer renderer;
  for (const double x : {0.0, 2.0}) {
    scene.objects[nearer].pose[3] = {x, 0, 1, 1};
    const RenderedImages images = renderer.render(
        scene, {{65, 65}, camera}, {.surfaces = {kDistanceAttachment}, .ids = {IdKind::Object}});
    fmt::print("{} {:.1f}\n", images.ids.at(IdKind::Object)(32, 32), images.surfaces.distance(32, 32));
  }
} catch (const std::exception& fault) {
  fmt::print(stderr, "{}\n", fault.what());
  return 1;
}
