#include "tests/scene/formats/fixtures.h"

#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

namespace rastrum::test {

namespace fs = std::filesystem;

ModelFolder::ModelFolder() {
  do
    path_ = fs::canonical(fs::temp_directory_path()) / fmt::format("rastrum-test-{}", std::random_device()());
  while (!fs::create_directory(path_));
}

ModelFolder::~ModelFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ModelFolder::write(std::string_view name, std::string_view content) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << content;
  return file;
}

std::string greyRow(const std::vector<uint8_t>& levels) {
  return fmt::format("P5 {} 1 255\n", levels.size()) + bytesOf(levels);
}

Model parse(std::string_view name, std::string_view content) {
  static const ModelFolder empty;
  return readModel(asBytes(content), empty / "model" / name);
}

std::string errorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string errorOf(std::string_view name, std::string_view content) {
  return errorOf([&] { parse(name, content); });
}

std::string allWarnings(const Model& model) {
  std::string text;
  for (const std::string& warning : model.warnings) text += warning + "\n";
  return text;
}

const Primitive& onlyPrimitive(const Model& model) {
  REQUIRE(model.meshes.size() == 1);
  REQUIRE(model.meshes[0].primitives.size() == 1);
  return model.meshes[0].primitives[0];
}

Points cornersOf(const Model& model) {
  Points corners;
  for (const Mesh& mesh : model.meshes)
    for (const Primitive& primitive : mesh.primitives)
      std::ranges::copy(atCorners(primitive, primitive.positions), std::back_inserter(corners));
  return corners;
}

Gltf::Gltf()
    : json_(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
                "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})") {
  addFloats(kTriangle);
}

Gltf& Gltf::set(const std::string& pointer, std::string_view json) {
  nlohmann::json document = nlohmann::json::parse(json_);
  document[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(json);
  json_ = document.dump();
  return *this;
}

std::string Gltf::addView(const std::string& bytes, std::string_view members) {
  set("/bufferViews/-", fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}{}}})",
                                    binary_.size(), bytes.size(), members.empty() ? "" : ",", members));
  binary_ += bytes + std::string(-bytes.size() % 4, '\0');
  set("/buffers/0/byteLength", std::to_string(binary_.size()));
  return std::to_string(views_++);
}

std::string Gltf::addAccessor(const std::string& bytes, int componentType, std::string_view type,
                              size_t count, std::string_view members) {
  const std::string view = bytes.empty() ? "null" : addView(bytes);
  set("/accessors/-",
      fmt::format(R"({{"bufferView": {}, "componentType": {}, "type": "{}", "count": {}{}{}}})", view,
                  componentType, type, count, members.empty() ? "" : ",", members));
  return std::to_string(accessors_++);
}

std::string Gltf::glb() const {
  const auto word = [](size_t value) { return bytesOf(std::vector{uint32_t(value)}); };
  const std::string text = json_ + std::string(-json_.size() % 4, ' ');
  const std::string chunks =
      word(text.size()) + "JSON" + text + word(binary_.size()) + std::string("BIN\0", 4) + binary_;
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

}  // namespace rastrum::test
