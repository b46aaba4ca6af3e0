#include "app/commands/info.h"

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "raster/thread_pool.h"
#include "scene/load_model.h"

namespace rastrum {
namespace {

// A quad and a line, shown twice: in place and 10 further along X.
Model twoQuads() {
  Model model = readModel(asBytes("v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nf 1 2 3 4\nl 1 3"), "a.obj");
  model.nodes.push_back({.transform = {.translation = {10, 0, 0}}, .mesh = 0});
  model.scenes[0].roots.push_back(1);
  return model;
}

}  // namespace

TEST_CASE("info counts and bounds each appearance of a mesh") {
  ThreadPool threads(1);
  const auto info = nlohmann::json::parse(describeModel(twoQuads(), threads, true));
  CHECK(int(info["version"]) == 1);
  CHECK(int(info["counts"]["triangles"]) == 4);
  CHECK(int(info["counts"]["lines"]) == 2);
  CHECK(int(info["counts"]["meshes"]) == 1);
  CHECK(info["bounds"]["size"].dump() == "[12.0,3.0,0.0]");
  CHECK(describeModel(twoQuads(), threads, false).find("triangles:  4\n") != std::string::npos);
}

TEST_CASE("info keeps a name from the file as text, whatever its bytes") {
  ThreadPool threads(1);
  Model model = twoQuads();
  model.materials[0].name = "\"\x1B[2J\xE9";
  const auto info = nlohmann::json::parse(describeModel(model, threads, true));
  CHECK(std::string(info["materials"][0]["name"]) == "\"\x1B[2J\uFFFD");
  CHECK(describeModel(model, threads, false).find('\x1B') == std::string::npos);
}

}  // namespace rastrum
