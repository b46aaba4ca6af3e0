// Writes the model that scripts/same-bytes draws. balls.json is a glTF file without its arrays and images;
// this adds them, and a panorama.
#include <stb_image_write.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <iostream>
#include <nlohmann/json.hpp>
#include <numbers>
#include <vector>

namespace {

using Json = nlohmann::json;

constexpr float kPi = std::numbers::pi_v<float>;
constexpr int kGltfByte = 5121, kGltfInt = 5125, kGltfFloat = 5126;

// Gives the accessor of that name its elements, in a buffer of their own.
template <class Element>
void fill(Json& gltf, const std::string& name, const std::vector<Element>& elements,
          int componentType = kGltfFloat) {
  const size_t bytes = elements.size() * sizeof(Element), index = gltf["buffers"].size();
  std::ofstream(name + ".bin", std::ios::binary)
      .write(reinterpret_cast<const char*>(elements.data()), std::streamsize(bytes));
  gltf["buffers"].push_back({{"uri", name + ".bin"}, {"byteLength", bytes}});
  gltf["bufferViews"].push_back({{"buffer", index}, {"byteLength", bytes}});
  for (Json& accessor : gltf["accessors"])
    if (accessor["name"] == name)
      accessor.update({{"bufferView", index}, {"componentType", componentType}, {"count", elements.size()}});
}

// A unit sphere that can swell at its equator and bend between two joints.
void addBall(Json& gltf) {
  constexpr uint32_t kAround = 96, kDown = 48;  // Too many vertices for one thread's job.
  std::vector<glm::vec3> positions, swelling;
  std::vector<glm::vec2> uvs;
  std::vector<glm::vec4> tangents, weights;
  std::vector<uint32_t> indices;
  for (uint32_t row = 0; row <= kDown; ++row) {
    for (uint32_t column = 0; column <= kAround; ++column) {
      const glm::vec2 uv(float(column) / kAround, float(row) / kDown);
      const glm::vec3 outward(std::sin(2 * kPi * uv.x), 0, std::cos(2 * kPi * uv.x));
      positions.push_back(outward * std::sin(kPi * uv.y) + glm::vec3(0, std::cos(kPi * uv.y), 0));
      swelling.push_back(outward * uv.y * (1 - uv.y));
      uvs.push_back(uv);
      tangents.emplace_back(outward.z, 0, -outward.x, 1);
      weights.emplace_back(uv.y, 1 - uv.y, 0, 0);
      const uint32_t here = row * (kAround + 1) + column, below = here + kAround + 1;
      if (row < kDown && column < kAround)
        indices.insert(indices.end(), {here, below, below + 1, here, below + 1, here + 1});
    }
  }
  fill(gltf, "positions", positions);
  fill(gltf, "swelling", swelling);
  fill(gltf, "uvs", uvs);
  fill(gltf, "tangents", tangents);
  fill(gltf, "weights", weights);
  fill(gltf, "joints", std::vector(weights.size(), glm::u8vec4(0, 1, 0, 0)), kGltfByte);
  fill(gltf, "indices", indices, kGltfInt);
}

void addKeyFrames(Json& gltf) {
  fill(gltf, "times", std::vector{0.0F, 2.0F});
  fill(gltf, "turns", std::vector<glm::vec4>{{0, 0, 0, 1}, {0, 0.6F, 0.48F, 0.64F}});
}

// Its sides are not powers of two.
constexpr int kWidth = 150, kHeight = 94;

template <class Pixel, class Paint>
std::vector<Pixel> paintImage(const Paint& paint) {
  std::vector<Pixel> pixels;
  for (int y = 0; y < kHeight; ++y)
    for (int x = 0; x < kWidth; ++x) pixels.emplace_back(paint(float(x) / kWidth, float(y) / kHeight));
  return pixels;
}

bool writeImages() {
  const auto checks = paintImage<glm::u8vec4>([](float u, float v) {
    const bool isDark = (int(10 * u) + int(6 * v)) % 2 == 0;
    return 255.0F * (isDark ? glm::vec4(u, 0.2F, v, 0.3F) : glm::vec4(0.9F, v, 1 - u, 1));
  });
  const auto bumps = paintImage<glm::u8vec4>([](float u, float v) {
    const glm::vec3 normal = glm::normalize(glm::vec3(std::sin(20 * kPi * u), std::sin(12 * kPi * v), 3));
    return glm::vec4(127.5F * (normal + 1.0F), 255);
  });
  const auto waves = paintImage<glm::u8vec4>([](float u, float v) {
    return 127.5F * glm::vec4(1 + std::cos(9 * v), 1 + std::sin(6 * kPi * u), 1 + std::sin(40 * v), 2);
  });
  const auto sky = paintImage<glm::vec3>([](float u, float v) {
    const bool isSun = glm::distance(glm::vec2(u, v), glm::vec2(0.7F, 0.2F)) < 0.03F;
    return isSun ? glm::vec3(90, 80, 60) : glm::vec3(v, 0.5F + 0.3F * std::sin(8 * kPi * u), 1 - v);
  });
  return stbi_write_png("checks.png", kWidth, kHeight, 4, checks.data(), 0) != 0 &&
         stbi_write_png("bumps.png", kWidth, kHeight, 4, bumps.data(), 0) != 0 &&
         stbi_write_jpg("waves.jpg", kWidth, kHeight, 4, waves.data(), 85) != 0 &&
         stbi_write_hdr("sky.hdr", kWidth, kHeight, 3, &sky[0].x) != 0;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) throw std::runtime_error("usage: make_scene balls.json FOLDER");
  Json gltf = Json::parse(std::ifstream(arguments[1]));
  std::filesystem::current_path(arguments[2]);
  addBall(gltf);
  addKeyFrames(gltf);
  if (!writeImages() || !(std::ofstream("balls.gltf") << gltf << std::flush))
    throw std::runtime_error("cannot write the scene");
} catch (const std::exception& fault) {
  std::cerr << fault.what() << '\n';
  return 1;
}
