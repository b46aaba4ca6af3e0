#include "python/native/conversions.h"
#include "python/native/renderer_lease.h"
#include "scene/camera_file.h"

namespace rastrum::python {
namespace {

using Distance = std::optional<double>;

// The checks of a calibration leave it to the caller to say what they speak of.
template <class Check>
auto naming(const char* name, const Check& check) try {
  return check();
} catch (const Error& fault) {
  throw Error("{} {}", name, fault.what());
}

Shot checked(const Shot& shot) {
  naming("the camera", [&] { shot.calibration().check(); });
  return shot;
}

Shot fromOpenCv(const glm::dmat3& intrinsics, const glm::dmat4& worldToCamera, glm::ivec2 size,
                bool orthographic, Distance nearest, Distance farthest) {
  Calibration camera{
      .size = size,
      .worldToView = kFlipYAndZ * naming("world_to_camera", [&] { return exactlyRigid(worldToCamera); }),
      .orthographic = orthographic,
      .nearDistance = nearest,
      .farDistance = farthest};
  naming("the intrinsics", [&] { camera.setIntrinsics(intrinsics); });
  return checked({size, camera});
}

Shot fromOpenGl(const glm::dmat4& view, const glm::dmat4& projection, glm::ivec2 size) {
  Calibration camera{.size = size, .worldToView = naming("view", [&] { return exactlyRigid(view); })};
  naming("projection", [&] { camera.setProjection(projection); });
  return checked({size, camera});
}

Camera placedLens(double fovDegrees, bool orthographic, Distance nearest, Distance farthest) {
  if (!(fovDegrees > 0 && fovDegrees < 180))
    throw Error("fov is {}, but must be between 0 and 180 degrees", fovDegrees);
  return {.fovDegrees = fovDegrees,
          .orthographic = orthographic,
          .nearDistance = nearest,
          .farDistance = farthest,
          .isPlaced = true};
}

Shot fromPose(const glm::dmat4& pose, glm::ivec2 size, double fovDegrees, Distance nearest,
              Distance farthest) {
  Camera camera = placedLens(fovDegrees, false, nearest, farthest);
  camera.axes = naming("pose", [&] { return exactlyRigid(pose); });
  camera.target = glm::dvec3(pose[3]) - camera.axes[2] * camera.distance;
  return checked({size, camera});
}

Shot lookAt(const glm::dvec3& eye, const glm::dvec3& target, const glm::dvec3& up, glm::ivec2 size,
            double fovDegrees, bool orthographic, Distance nearest, Distance farthest) {
  Camera camera = placedLens(fovDegrees, orthographic, nearest, farthest);
  camera.up = up;
  camera.lookAt(eye, target);
  return checked({size, camera});
}

Shot framing(const Scene& scene, glm::ivec2 size, std::optional<double> azimuth,
             std::optional<double> elevation, double fovDegrees, bool orthographic) {
  const CameraOptions options{.azimuthDegrees = azimuth,
                              .elevationDegrees = elevation,
                              .fovDegrees = placedLens(fovDegrees, orthographic, {}, {}).fovDegrees,
                              .orthographic = orthographic};
  return checked(RendererLease()->frame(scene, options, size));
}

std::vector<Shot> loadShots(const std::string& path) {
  std::vector<Shot> shots;
  for (const Calibration& camera : loadCameras(path)) shots.push_back({camera.size, camera});
  return shots;
}

// What fromOpenCv() takes.
py::tuple toOpenCv(const Shot& shot) {
  const Calibration camera = shot.calibration();
  return py::make_tuple(camera.intrinsics(), kFlipYAndZ * camera.worldToView, camera.size,
                        camera.orthographic, camera.nearDistance, camera.farDistance);
}

}  // namespace

void bindCameras(py::module_& module) {
  py::class_<Shot>(module, "Shot")
      .def_static("from_opencv", fromOpenCv)
      .def_static("from_opengl", fromOpenGl)
      .def_static("from_pose", fromPose)
      .def_static("look_at", lookAt)
      .def_static("framing", framing)
      .def_static("load", loadShots)
      .def("to_opencv", toOpenCv)
      .def("pose", [](const Shot& shot) { return glm::inverse(shot.calibration().worldToView); });
}

}  // namespace rastrum::python
