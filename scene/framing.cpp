#include "scene/framing.h"

#include <algorithm>

#include "scene/model_painter.h"
#include "scene/posing/blocks.h"
#include "scene/posing/deform.h"

namespace rastrum {
namespace {

constexpr double kFill = 0.9;  // The share of the picture's width or height that a framed model takes.

using ModelsInPose = std::vector<std::pair<const Model*, const Pose*>>;

// Three-quarter from the front, unless the model is so flat that only its broad side tells anything.
Bearing pleasantBearing(const Bounds& bounds, const glm::dvec3& up) {
  const glm::dvec3 size = glm::abs(bounds.size() * uprightAxes(up));
  constexpr double kFlat = 0.125;
  if (size.z < kFlat * std::min(size.x, size.y)) return {6, 4};
  if (size.x < kFlat * std::min(size.y, size.z)) return {84, 4};
  if (size.y < kFlat * std::min(size.x, size.z)) return {6, 60};
  return {30, 18};
}

// Calls visit(position in the world, thread) for each vertex of a pose.
template <class Visit>
void forEachVertex(const Model& model, const Pose& pose, ThreadPool& threads, const Visit& visit) {
  DeformedVertices deformed;
  for (const Instance& instance : pose.instances())
    for (const Primitive& primitive : model.meshes[instance.mesh].primitives) {
      const bool deforms = isDeformed(primitive, instance);
      if (deforms) deform(primitive, instance, threads, deformed);
      const std::vector<glm::vec3>& positions = deforms ? deformed.positions : primitive.positions;
      forEachBlock(&threads, positions.size(), [&](size_t first, size_t end, int thread) {
        for (size_t i = first; i < end; ++i) visit(instance.world * glm::dvec4(positions[i], 1), thread);
      });
    }
}

// For each of four directions, the largest dot(direction, point - target) over the model and its shadow.
glm::dvec4 reach(const Camera& camera, const CameraOptions& options, const ModelsInPose& models,
                 const Bounds& bounds, const glm::dmat4x3& directions, ThreadPool& threads) {
  struct alignas(64) OfThread {
    glm::dvec4 most{std::numeric_limits<double>::lowest()};
  };
  std::vector<OfThread> found(threads.size());
  const Bounds roomy = bounds.grown(glm::length(bounds.size()));
  const double floor = bounds.lowestAlong(options.up);
  // The ground is not drawn from beneath.
  const bool showsShadow = options.towardsKeyLight && glm::dot(camera.axes[2], options.up) > 0;
  const glm::dvec3 light = options.towardsKeyLight.value_or(options.up);
  const glm::dvec3 lightPerHeight = light / glm::dot(light, options.up);
  const auto include = [&](const glm::dvec3& point, int thread) {
    if (!std::isfinite(point.x + point.y + point.z) || !roomy.contains({point, point})) return;
    glm::dvec4& most = found[thread].most;
    most = glm::max(most, (point - camera.target) * directions);
    if (!showsShadow) return;
    const glm::dvec3 onGround = point - lightPerHeight * (glm::dot(point, options.up) - floor);
    most = glm::max(most, (onGround - camera.target) * directions);
  };
  for (const auto& [model, pose] : models) forEachVertex(*model, *pose, threads, include);
  for (const OfThread& part : found) found[0].most = glm::max(found[0].most, part.most);
  return found[0].most;
}

// Pushes the four sides of the frustum in until each touches the model, then backs off to the wider pair.
void frame(Camera& camera, const CameraOptions& options, const ModelsInPose& models, const Bounds& bounds,
           double aspect, ThreadPool& threads) {
  const glm::dvec2 slope = kFill * std::tan(glm::radians(camera.fovDegrees) / 2) * glm::dvec2(aspect, 1);
  const glm::dvec2 lean = camera.orthographic ? glm::dvec2(0) : slope;
  const glm::dmat4x3 sides({1, 0, lean.x}, {0, 1, lean.y}, {-1, 0, lean.x}, {0, -1, lean.y});
  const glm::dvec4 touch = reach(camera, options, models, bounds, camera.axes * sides, threads);
  const glm::dvec2 rightTop(touch.x, touch.y), leftBottom(touch.z, touch.w);

  const glm::dvec2 shift = options.target ? glm::dvec2(0) : (rightTop - leftBottom) / 2.0;
  const glm::dvec2 needed = glm::max(rightTop - shift, leftBottom + shift) / slope;
  camera.target += camera.axes * glm::dvec3(shift, 0);
  // A needle seen end on would otherwise touch the eye.
  camera.distance = std::max({needed.x, needed.y, 0.55 * glm::length(bounds.size())});
  if (!(camera.distance > 0)) camera.distance = 1;
}

// A picture that is narrower than the camera's own shows more above and below, and crops nothing (glTF 2.0,
// section 3.10.3).
double storedFovDegrees(const ModelCamera& stored, double distance, double aspect) {
  const glm::dvec2 half =
      stored.orthographic ? glm::abs(stored.halfSize) / distance
                          : std::tan(stored.fovYRadians / 2) * glm::dvec2(stored.aspectRatio.value_or(0), 1);
  return glm::degrees(2 * std::atan(std::max(half.y, half.x / aspect)));
}

void useStored(Camera& camera, int index, const Pose& pose, const Bounds& bounds, double aspect) {
  const auto placed = std::ranges::find(pose.cameras(), index, &PlacedCamera::camera);
  if (placed == pose.cameras().end()) throw Error("no node of this scene holds camera {}", index);
  const ModelCamera& stored = pose.camera(index);
  const glm::dvec3 eye = placed->world[3];
  camera.axes = placed->world;
  // The file gives no target, but orbiting needs one.
  const double toCenter = bounds.empty() ? 0 : glm::distance(eye, bounds.center());
  camera.distance = toCenter > 0 ? toCenter : 1;
  camera.target = eye - camera.axes[2] * camera.distance;
  camera.orthographic = stored.orthographic;
  camera.fovDegrees = storedFovDegrees(stored, camera.distance, aspect);
  if (!(camera.fovDegrees > 0) || stored.fovYRadians < 0 || stored.fovYRadians >= glm::pi<double>())
    throw Error("camera {} has no field of view between 0 and 180 degrees", index);
  // Exporters write 0 for "as near as can be", where perspective would have no depth left.
  if (stored.orthographic || stored.nearDistance > 0) camera.nearDistance = stored.nearDistance;
  camera.farDistance = stored.farDistance;
}

// What the near and far planes are fitted to.
Bounds depthBounds(const ModelPainter& painter, bool orthographic) {
  if (!orthographic) return painter.bounds();
  // Without perspective, depth is spread evenly between them, and a stray vertex would take nearly all of it.
  // The ground that catches the shadow is wider than the model.
  const Bounds& bounds = painter.framedBounds();
  return painter.settings().shadows && !bounds.empty() ? bounds.grown(2 * glm::length(bounds.size()))
                                                       : bounds;
}

Camera placeAmong(const CameraOptions& options, const ModelsInPose& models, const Bounds& bounds,
                  double aspect, ThreadPool& threads) {
  Camera camera{.target = options.target.value_or(bounds.empty() ? glm::dvec3(0) : bounds.center()),
                .up = options.up,
                .isPlaced = options.eye || options.stored};
  if (options.stored) useStored(camera, *options.stored, *models.at(0).second, bounds, aspect);
  camera.orthographic |= options.orthographic;
  camera.fovDegrees = options.fovDegrees.value_or(camera.fovDegrees);
  if (options.nearDistance) camera.nearDistance = options.nearDistance;
  if (options.farDistance) camera.farDistance = options.farDistance;

  if (options.eye) {
    camera.lookAt(*options.eye, camera.target);
  } else if (!options.stored && !bounds.empty()) {
    const Bearing pleasant = pleasantBearing(bounds, options.up);
    camera.lookFrom({options.azimuthDegrees.value_or(pleasant.azimuthDegrees),
                     options.elevationDegrees.value_or(pleasant.elevationDegrees)});
    frame(camera, options, models, bounds, aspect, threads);
  }
  return camera;
}

}  // namespace

Camera placeCamera(const CameraOptions& options, const Model& model, const Pose& pose, const Bounds& bounds,
                   double aspect, ThreadPool& threads) {
  return placeAmong(options, {{&model, &pose}}, bounds, aspect, threads);
}

Camera placeCamera(CameraOptions options, const ModelPainter& painter, double aspect, ThreadPool& threads) {
  ModelsInPose models;
  for (const auto& [id, object] : painter.scene().objects)
    if (const Pose* pose = painter.poseOf(id)) models.emplace_back(&object.asset->model(), pose);
  if (painter.settings().shadows) options.towardsKeyLight = painter.towardsKeyLight();
  return placeAmong(options, models, painter.framedBounds(), aspect, threads);
}

View fittedView(const Camera& camera, double aspect, const ModelPainter& painter) {
  return camera.view(aspect, depthBounds(painter, camera.orthographic));
}

View fittedView(const Calibration& camera, const ModelPainter& painter) {
  return camera.view(depthBounds(painter, camera.orthographic));
}

}  // namespace rastrum
