// rastrum run: starts another program on the OpenGL driver.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "raster/simd/target.h"

namespace rastrum {

// What is not given is left as the environment has it.
struct RunOptions {
  std::string program;
  std::vector<std::string> arguments;
  std::optional<int> threads;
  std::optional<Simd> simd;
  std::string glVersion;
  bool verbose = false;
  std::filesystem::path capture;
  std::optional<int> frame;
};

// This process becomes the program, so it returns only by throwing.
void runProgram(const RunOptions& options);

}  // namespace rastrum
