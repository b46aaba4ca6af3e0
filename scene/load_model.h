// Reads glTF, OBJ, STL and PLY files. docs/formats.md says what is supported, and the limits.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "scene/file.h"
#include "scene/model.h"

namespace rastrum {

class ThreadPool;

struct LoadOptions {
  // Folders that the model may refer to, besides its own and a `textures` folder beside that.
  std::vector<std::filesystem::path> assetRoots;

  // Speeds up large files. Nothing else may use the pool during the load.
  ThreadPool* threads = nullptr;

  // Called now and then on the loading thread with the share done, from 0 to 1. It may throw to cancel.
  std::function<void(double)> progress;
};

// The extension chooses the reader, in any letter case. An error names the file and the part at fault.
Model loadModel(const std::filesystem::path& path, const LoadOptions& options = {});

// The same for bytes in memory. `path` need not exist: it gives the format and the folder of other files.
Model readModel(ByteView bytes, const std::filesystem::path& path, const LoadOptions& options = {});

// Whether the extension is one that loadModel knows.
bool isModelFile(const std::filesystem::path& path);

}  // namespace rastrum
