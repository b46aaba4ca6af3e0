#include "app/commands/info.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "app/failure.h"
#include "app/io/console.h"
#include "app/io/escape.h"
#include "raster/thread_pool.h"
#include "scene/load_model.h"
#include "scene/pose.h"
#include "scene/text/tokenizer.h"

namespace rastrum {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kInfoVersion = 1;

template <int N, class T>
Json toJson(const glm::vec<N, T>& vector) {
  return std::vector<T>(&vector.x, &vector.x + N);
}

// What the default scene draws. A mesh counts once for each appearance.
Json countDrawn(const Model& model, const Pose& pose) {
  size_t draws = 0, vertices = 0, byCorners[4] = {};
  for (const Instance& instance : pose.instances())
    for (const Primitive& primitive : model.meshes[instance.mesh].primitives) {
      ++draws;
      vertices += primitive.positions.size();
      byCorners[cornerCount(primitive.topology)] +=
          primitiveCount(primitive.topology, primitive.elementCount());
    }
  return {{"triangles", byCorners[3]},
          {"lines", byCorners[2]},
          {"points", byCorners[1]},
          {"vertices", vertices},
          {"draws", draws},
          {"nodes", model.nodes.size()},
          {"meshes", model.meshes.size()},
          {"skins", model.skins.size()},
          {"images", model.images.size()}};
}

Json describe(const Bounds& bounds) {
  if (bounds.empty()) return nullptr;
  return {{"min", toJson(bounds.low)}, {"max", toJson(bounds.high)}, {"size", toJson(bounds.size())}};
}

Json describe(const ModelScene& scene) { return {{"name", scene.name}, {"roots", scene.roots.size()}}; }

Json describe(const Material& material) {
  constexpr const char* kAlphaModes[] = {"opaque", "mask", "blend"};
  return {{"name", material.name},
          {"color", toJson(material.baseColor)},
          {"textured", bool(material.baseColorTexture)},
          {"metallic", material.metallic},
          {"roughness", material.roughness},
          {"alpha", kAlphaModes[int(material.alphaMode)]}};
}

Json describe(const Animation& animation) {
  return {{"name", animation.name}, {"seconds", animation.duration}, {"channels", animation.channels.size()}};
}

Json describe(const ModelCamera& camera) {
  if (camera.orthographic) return {{"name", camera.name}, {"type", "orthographic"}};
  return {{"name", camera.name}, {"type", "perspective"}, {"fov_degrees", glm::degrees(camera.fovYRadians)}};
}

Json describe(const Light& light) {
  constexpr const char* kKinds[] = {"directional", "point", "spot"};
  return {{"name", light.name}, {"type", kKinds[int(light.kind)]}, {"intensity", light.intensity}};
}

Json describe(const std::string& variant) { return {{"name", variant}}; }

template <class Part>
Json describeAll(const std::vector<Part>& parts) {
  Json list = Json::array();
  for (const Part& part : parts) list.push_back(describe(part));
  return list;
}

std::string forPeople(const Json& value) {
  if (value.is_string()) return escaped(value.get<std::string>());
  if (value.is_number_float()) return fmt::format("{:.7g}", value.get<double>());
  if (value.is_boolean()) return value ? "yes" : "no";
  if (!value.is_array()) return value.dump();
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(forPeople(item));
  return fmt::to_string(fmt::join(items, " "));
}

// Numbered as the options --scene, --animation, --camera and --variant count them.
void addList(const char* title, const Json& list, std::string& text) {
  if (!list.empty()) text += fmt::format("{}:\n", title);
  for (size_t number = 0; number < list.size(); ++number) {
    std::vector<std::string> facts;
    for (const auto& fact : list[number].items())
      if (fact.key() != "name")
        facts.push_back(fact.key() + " " + forPeople(fact.value()));
      else if (const std::string name = fact.value(); !name.empty())
        facts.push_back(inQuotes(name));
    text += fmt::format("  {}: {}\n", number, fmt::join(facts, ", "));
  }
}

std::string layOut(const Json& info) {
  std::string text;
  const auto addLine = [&](const std::string& key, const Json& value) {
    text += fmt::format("{:<11} {}\n", key + ":", forPeople(value));
  };
  addLine("format", info["format"]);
  for (const char* group : {"counts", "bounds"})
    for (const auto& fact : info[group].items())
      if (fact.value() != 0) addLine(fact.key(), fact.value());
  if (!info["extensions"].empty()) addLine("extensions", info["extensions"]);
  if (info["scenes"].size() > 1) addList("scenes", info["scenes"], text);
  for (const char* list : {"materials", "variants", "animations", "cameras", "lights"})
    addList(list, info[list], text);
  return text;
}

}  // namespace

std::string describeModel(const Model& model, ThreadPool& threads, bool json) {
  const Pose pose(model);
  const Json info = {{"version", kInfoVersion},
                     {"format", model.format},
                     {"counts", countDrawn(model, pose)},
                     {"bounds", describe(worldBounds(model, pose, threads))},
                     {"extensions", model.extensions},
                     {"default_scene", model.defaultScene},
                     {"scenes", describeAll(model.scenes)},
                     {"materials", describeAll(model.materials)},
                     {"variants", describeAll(model.variants)},
                     {"animations", describeAll(model.animations)},
                     {"cameras", describeAll(model.cameras)},
                     {"lights", describeAll(model.lights)},
                     {"warnings", model.warnings}};
  // Names in OBJ, STL and PLY files need not be UTF-8.
  return json ? info.dump(2, ' ', false, Json::error_handler_t::replace) + "\n" : layOut(info);
}

void runInfo(const InfoOptions& options) {
  ThreadPool threads;
  const Model model = loadModel(options.model, {options.assetRoots, &threads});
  if (options.strict) failOnWarnings(model.warnings);
  printWarnings(model.warnings);
  printResult(describeModel(model, threads, options.json));
}

}  // namespace rastrum
