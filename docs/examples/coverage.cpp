// Frames a model, draws it, and prints the share of the picture that it covers.
#include <raster/renderer.h>
#include <scene/framing.h>
#include <scene/load_model.h>
#include <scene/model_painter.h>

#include <algorithm>

using namespace rastrum;

int main(int count, char** arguments) try {
  if (count != 2) throw Error("usage: coverage MODEL");
  Renderer renderer;
  ThreadPool& threads = renderer.threads();
  const auto model = std::make_shared<const Model>(loadModel(arguments[1]));
  ModelPainter painter(model, {.background = {0, 0, 0, 0}}, threads);

  const Bounds bounds = worldBounds(*model, painter.pose(), threads);
  const Camera camera =
      placeCamera({.azimuthDegrees = 0, .elevationDegrees = 0}, *model, painter.pose(), bounds, 1, threads);
  Framebuffer target({500, 500});
  renderer.render(target, {}, [&](Frame& frame) { painter.draw(frame, camera.view(1, bounds)); });

  const auto covered =
      std::ranges::count_if(target.color().pixels(), [](Rgba8 pixel) { return pixel.a > 0; });
  fmt::print("{:.2f}\n", double(covered) / (500 * 500));
} catch (const std::exception& fault) {
  fmt::print(stderr, "{}\n", fault.what());
  return 1;
}
