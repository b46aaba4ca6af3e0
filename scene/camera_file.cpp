#include "scene/camera_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/matrix.hpp>

#include "raster/image.h"
#include "scene/formats/file_errors.h"
#include "scene/formats/gltf/data/json_part.h"

namespace rastrum {
namespace {

using gltf::JsonPart;

constexpr uint64_t kCameraVersion = 1;

// Matrices are stored as arrays of rows, as NumPy reads them.
template <int N>
std::string matrixJson(const glm::mat<N, N, double>& matrix) {
  std::vector<std::string> rows;
  for (int row = 0; row < N; ++row) {
    const auto numbers = glm::transpose(matrix)[row] + 0.0;  // No -0.
    rows.push_back(fmt::format("      [{}]", fmt::join(&numbers.x, &numbers.x + N, ", ")));
  }
  return fmt::format("[\n{}\n    ]", fmt::join(rows, ",\n"));
}

// The last row of a pose may be left out.
template <int N>
glm::mat<N, N, double> readMatrix(const JsonPart& part, size_t leastRows = N) {
  const std::vector<JsonPart> rows = part.items();
  if (rows.size() < leastRows || rows.size() > N) throw part.error("must be {0} rows of {0} numbers", N);
  glm::mat<N, N, double> matrix(1);
  for (int row = 0; row < std::ssize(rows); ++row) matrix[row] = rows[row].vector(matrix[row]);
  return glm::transpose(matrix);
}

// An error of `check` is said of the part.
template <class Check>
auto checking(const JsonPart& part, const Check& check) try {
  return check();
} catch (const Error& fault) {
  throw part.error("{}", fault.what());
}

glm::dmat4 readRigidMatrix(const JsonPart& part) {
  const glm::dmat4 given = readMatrix<4>(part, 3);
  return checking(part, [&] { return exactlyRigid(given); });
}

int readPictureSide(const JsonPart& part) {
  const uint64_t side = part.wholeNumber();
  if (side < 1 || side > kMaxImageSide) throw part.error("is {}, not from 1 to {}", side, kMaxImageSide);
  return int(side);
}

bool isAllZero(const JsonPart& part) {
  return part.isArray() ? std::ranges::all_of(part.items(), isAllZero) : part.number() == 0;
}

// A pinhole picture would not match the photographs of such a camera. The names are those in use for OpenCV's
// coefficients.
void refuseDistortion(const JsonPart& part) {
  for (const char* name : {"distortion", "distortion_coefficients", "dist_coeffs", "distCoeffs"})
    if (!isAllZero(part[name]))
      throw part[name].error(
          "is not zero, but rastrum draws no lens distortion; give the undistorted camera");
}

Calibration readOpenCv(const JsonPart& part, glm::ivec2 size, bool orthographic) {
  const JsonPart intrinsics = part.required("intrinsics");
  const glm::dmat3 k = readMatrix<3>(intrinsics);
  Calibration camera{.size = size, .orthographic = orthographic};
  checking(intrinsics, [&] { camera.setIntrinsics(k); });
  camera.worldToView = kFlipYAndZ * readRigidMatrix(part.required("world_to_camera"));
  return camera;
}

Calibration readOpenGl(const JsonPart& part, glm::ivec2 size) {
  const JsonPart projection = part.required("projection");
  const glm::dmat4 viewToClip = readMatrix<4>(projection);
  Calibration camera{.size = size};
  checking(projection, [&] { camera.setProjection(viewToClip); });
  camera.worldToView = readRigidMatrix(part.required("view"));
  return camera;
}

Calibration readCalibration(const JsonPart& part) {
  const JsonPart version = part.required("version");
  if (version.wholeNumber() != kCameraVersion)
    throw version.error("is {}, but this rastrum reads version {}", version.wholeNumber(), kCameraVersion);
  const glm::ivec2 size{readPictureSide(part.required("width")), readPictureSide(part.required("height"))};
  for (const JsonPart& holder : {part, part["opencv"], part["opengl"]}) refuseDistortion(holder);
  const bool orthographic = part["projection"].choice({"perspective", "orthographic"}) == 1;
  Calibration camera = part["opengl"] && !part["opencv"]
                           ? readOpenGl(part["opengl"], size)
                           : readOpenCv(part.required("opencv"), size, orthographic);
  if (part["near"]) camera.nearDistance = part["near"].number();
  if (part["far"]) camera.farDistance = part["far"].number();
  checking(part, [&] { camera.check(); });
  return camera;
}

}  // namespace

std::vector<Calibration> readCameras(ByteView bytes) {
  const gltf::JsonDocument document(asText(bytes));
  if (!document.root().isArray()) return {readCalibration(document.root())};
  std::vector<Calibration> cameras;
  for (const JsonPart& part : document.root().items()) cameras.push_back(readCalibration(part));
  if (cameras.empty()) throw Error("the list holds no camera");
  return cameras;
}

std::vector<Calibration> loadCameras(const std::filesystem::path& path) {
  const Bytes bytes = readFile(path);
  return withFileName(path.string(), [&] { return readCameras(bytes); });
}

std::string cameraJson(const View& view, glm::ivec2 size) {
  const Calibration camera = Calibration::of(view, size);
  const auto distance = [](std::optional<double> plane) { return plane ? fmt::to_string(*plane) : "null"; };
  return fmt::format(R"({{
  "version": {},
  "width": {},
  "height": {},
  "projection": "{}",
  "near": {},
  "far": {},
  "opencv": {{
    "intrinsics": {},
    "world_to_camera": {}
  }},
  "opengl": {{
    "view": {},
    "projection": {}
  }}
}}
)",
                     kCameraVersion, size.x, size.y, camera.orthographic ? "orthographic" : "perspective",
                     distance(camera.nearDistance), distance(camera.farDistance),
                     matrixJson(camera.intrinsics()), matrixJson(kFlipYAndZ * view.worldToView),
                     matrixJson(view.worldToView), matrixJson(view.viewToClip));
}

}  // namespace rastrum
