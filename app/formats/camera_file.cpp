#include "app/formats/camera_file.h"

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

// OpenCV's camera has Y down and looks along +Z. This turns either convention into the other.
const glm::dmat4 kFlipYAndZ({1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, 1});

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

// A rotation that was printed with few digits is made exact again.
glm::dmat4 readRigidMatrix(const JsonPart& part) {
  const glm::dmat4 given = readMatrix<4>(part, 3);
  const glm::dvec3 x = glm::normalize(glm::dvec3(given[0]));
  const glm::dvec3 z = glm::normalize(glm::cross(x, glm::dvec3(given[1])));
  const glm::dmat4 exact({x, 0}, {glm::cross(z, x), 0}, {z, 0}, {glm::dvec3(given[3]), 1});
  for (int column = 0; column < 4; ++column)
    if (!(glm::distance(given[column], exact[column]) < 0.01))
      throw part.error("must be a rotation with no scale or mirroring, and a translation in its last column");
  return exact;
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
  if (k != glm::dmat3({k[0].x, 0, 0}, {0, k[1].y, 0}, {k[2].x, k[2].y, 1}))
    throw intrinsics.error("must be [[fx, 0, cx], [0, fy, cy], [0, 0, 1]]");
  return {.size = size,
          .worldToView = kFlipYAndZ * readRigidMatrix(part.required("world_to_camera")),
          .orthographic = orthographic,
          .focalLength = {k[0].x, k[1].y},
          .principalPoint = k[2]};
}

Calibration readOpenGl(const JsonPart& part, glm::ivec2 size) {
  const JsonPart projection = part.required("projection");
  const glm::dmat4 viewToClip = readMatrix<4>(projection);
  const glm::dvec4 lastRow = glm::transpose(viewToClip)[3];
  if (lastRow != glm::dvec4(0, 0, -1, 0) && lastRow != glm::dvec4(0, 0, 0, 1))
    throw projection.error("must end in the row [0, 0, -1, 0] or [0, 0, 0, 1]");
  return Calibration::of({readRigidMatrix(part.required("view")), viewToClip}, size);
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

  if (camera.focalLength.x <= 0 || camera.focalLength.y <= 0)
    throw part.error("has a focal length that is not above 0");
  if (!camera.orthographic && (camera.nearDistance.value_or(1) <= 0 || camera.farDistance.value_or(1) <= 0))
    throw part.error("has a near or far plane that is not in front of the eye");
  if (camera.nearDistance && camera.farDistance && *camera.nearDistance >= *camera.farDistance)
    throw part.error("has a near plane that is not before its far plane");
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
  const glm::dmat3 intrinsics({camera.focalLength.x, 0, 0}, {0, camera.focalLength.y, 0},
                              {camera.principalPoint, 1});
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
                     distance(camera.nearDistance), distance(camera.farDistance), matrixJson(intrinsics),
                     matrixJson(kFlipYAndZ * view.worldToView), matrixJson(view.worldToView),
                     matrixJson(view.viewToClip));
}

}  // namespace rastrum
