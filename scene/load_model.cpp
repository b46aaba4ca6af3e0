#include "scene/load_model.h"

#include "scene/formats/file_errors.h"
#include "scene/formats/readers.h"
#include "scene/mesh/repair.h"
#include "scene/text/tokenizer.h"

namespace rastrum {
namespace {

struct ModelFormat {
  std::string_view extension;
  const char* name;
  Model (*read)(ByteView, LoadContext&);
};

constexpr ModelFormat kFormats[] = {
    {".gltf", "glTF", readGltf}, {".glb", "glTF", readGltf}, {".obj", "OBJ", readObj},
    {".ply", "PLY", readPly},    {".stl", "STL", readStl},
};

const ModelFormat* findFormat(const std::filesystem::path& path) {
  for (const ModelFormat& format : kFormats)
    if (isKeyword(path.extension().string(), format.extension)) return &format;
  return nullptr;
}

const ModelFormat& formatOf(const std::filesystem::path& path) {
  if (const ModelFormat* format = findFormat(path)) return *format;
  throw Error("{}: a model's name must end in .gltf, .glb, .obj, .stl or .ply", path.string());
}

void checkTexturePixels(const Model& model) {
  uint64_t pixels = 0;
  for (const ModelImage& image : model.images) pixels += claimedPixels(image);
  checkTexturePixelCount(pixels);
}

Model readAs(const ModelFormat& format, ByteView bytes, LoadContext& context) {
  if (bytes.empty()) throw Error("the file is empty");
  if (asText(bytes).starts_with("version https://git-lfs"))
    throw Error("this is a Git LFS pointer; `git lfs pull` fetches the model itself");
  Model model = format.read(bytes, context);
  checkTexturePixels(model);
  repairModel(model, context.threads());
  model.format = format.name;
  model.warnings = context.takeWarnings();
  model.files = context.takeFiles();
  context.reportProgress(1);
  return model;
}

}  // namespace

bool isModelFile(const std::filesystem::path& path) { return findFormat(path) != nullptr; }

Model loadModel(const std::filesystem::path& path, const LoadOptions& options) {
  // A wrong kind of file is refused unread; a missing one is reported as missing.
  if (std::error_code failure; std::filesystem::is_regular_file(path, failure)) formatOf(path);
  return readModel(readFile(path), path, options);
}

Model readModel(ByteView bytes, const std::filesystem::path& path, const LoadOptions& options) {
  const ModelFormat& format = formatOf(path);
  return withFileName(path.string(), [&] {
    LoadContext context(path, bytes.size(), options);
    return readAs(format, bytes, context);
  });
}

}  // namespace rastrum
