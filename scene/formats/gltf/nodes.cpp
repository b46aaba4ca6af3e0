// Nodes, scenes and skins (glTF 2.0, sections 3.5 and 3.7.3), and EXT_mesh_gpu_instancing.
#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "scene/formats/gltf/parts.h"

namespace rastrum::gltf {
namespace {

glm::dquat toRotation(const glm::dvec4& xyzw) { return glm::normalize(glm::dquat(xyzw.w, glm::dvec3(xyzw))); }

Skin readSkin(JsonPart part, size_t nodeCount, const Source& source) {
  Skin skin{.name = part.name()};
  for (const JsonPart& joint : part.required("joints").items())
    skin.joints.push_back(joint.link(nodeCount, "nodes"));
  if (skin.joints.empty()) throw part.error("has no joints");

  skin.inverseBindMatrices.assign(skin.joints.size(), glm::mat4(1));
  if (const JsonPart link = part["inverseBindMatrices"]) {
    Accessor matrices = source.accessors.get(link, 16);
    if (matrices.count < skin.joints.size())
      throw link.error("has {} matrices for {} joints", matrices.count, skin.joints.size());
    matrices.count = skin.joints.size();
    skin.inverseBindMatrices = matrices.read<glm::mat4>();
  }
  return skin;
}

Node readNode(JsonPart part, size_t nodeCount, const Model& model) {
  Node node{.name = part.name(),
            .transform = {part["translation"].vector(glm::dvec3(0)),
                          toRotation(part["rotation"].vector(glm::dvec4(0, 0, 0, 1))),
                          part["scale"].vector(glm::dvec3(1))},
            .mesh = part["mesh"].link(model.meshes.size(), "meshes"),
            .skin = part["skin"].link(model.skins.size(), "skins"),
            .camera = part["camera"].link(model.cameras.size(), "cameras"),
            .light = part.extension("KHR_lights_punctual")["light"].link(model.lights.size(), "lights"),
            .morphWeights = part["weights"].numbers(),
            .visible = part.extension("KHR_node_visibility")["visible"].flag(true)};
  // Some exporters write an identity matrix beside the real translation, rotation and scale.
  glm::dmat4 matrix(1);
  part["matrix"].readNumbers({glm::value_ptr(matrix), 16});
  if (matrix != glm::dmat4(1)) node.matrix = matrix;
  for (const JsonPart& child : part["children"].items())
    node.children.push_back(child.link(nodeCount, "nodes"));
  return node;
}

// Sets the parents, and checks that the nodes form trees.
void linkNodes(std::span<const JsonPart> parts, std::vector<Node>& nodes) {
  for (size_t parent = 0; parent < nodes.size(); ++parent)
    for (const int child : nodes[parent].children) {
      if (nodes[child].parent >= 0)
        throw parts[child].error("is a child twice, of nodes {} and {}", nodes[child].parent, parent);
      nodes[child].parent = int(parent);
    }
  // Climb from each node until a root or an earlier climb is met. To meet this climb is to go in a circle.
  std::vector<int> climbedFrom(nodes.size(), -1);
  for (int start = 0; size_t(start) < nodes.size(); ++start) {
    int node = start;
    for (; node >= 0 && climbedFrom[node] < 0; node = nodes[node].parent) climbedFrom[node] = start;
    if (node >= 0 && climbedFrom[node] == start) throw parts[node].error("is its own ancestor");
  }
}

// What one appearance of a mesh asks for.
struct MeshDemand {
  uint64_t elements = 0;  // A vertex counts again for each morph target.
  uint64_t deformedBytes = 0;
  size_t joints = 0;
};

size_t vertexBytes(const Primitive& primitive) {
  const auto each = []<class T>(const std::vector<T>& array) { return array.empty() ? 0 : sizeof(T); };
  // A mesh with normals may be given tangents later.
  return each(primitive.positions) + each(primitive.normals) +
         (primitive.normals.empty() ? each(primitive.tangents) : sizeof(glm::vec4)) + each(primitive.colors) +
         primitive.uvSets.size() * sizeof(glm::vec2);
}

MeshDemand demandOf(const Mesh& mesh) {
  MeshDemand demand;
  for (const Primitive& primitive : mesh.primitives) {
    const size_t vertices = primitive.positions.size();
    demand.elements += primitive.elementCount() + vertices * primitive.morphTargets.size();
    if (!primitive.influences.empty() || !primitive.morphTargets.empty())
      demand.deformedBytes += vertices * vertexBytes(primitive);
    for (const InfluenceSet& set : primitive.influences)
      for (size_t vertex = 0; vertex < set.joints.size(); ++vertex)
        for (int i = 0; i < 4; ++i)
          if (set.weights[vertex][i] != 0)
            demand.joints = std::max<size_t>(demand.joints, set.joints[vertex][i] + 1);
  }
  return demand;
}

struct InstanceArrays {
  std::optional<Accessor> translations, rotations, scales;
  size_t count = 0;  // 0 for a node without instancing.
};

InstanceArrays findInstances(JsonPart node, Accessors& accessors) {
  const JsonPart links = node.extension("EXT_mesh_gpu_instancing")["attributes"];
  InstanceArrays arrays;
  const auto find = [&](const char* name, int width, std::optional<Accessor>& array) {
    if (!links[name]) return;
    array = accessors.get(links[name], width);
    if (array->count == 0 || (arrays.count > 0 && array->count != arrays.count))
      throw links[name].error(
          "has {} elements, but all of a node's instance arrays must have the same number, above 0",
          array->count);
    arrays.count = array->count;
  };
  find("TRANSLATION", 3, arrays.translations);
  find("ROTATION", 4, arrays.rotations);
  find("SCALE", 3, arrays.scales);
  return arrays;
}

std::vector<glm::dmat4> readInstances(const InstanceArrays& arrays) {
  const auto read = [&](const std::optional<Accessor>& array, glm::vec4 fallback) {
    return array ? array->read<glm::vec4>() : std::vector(arrays.count, fallback);
  };
  const auto translations = read(arrays.translations, glm::vec4(0));
  const auto rotations = read(arrays.rotations, {0, 0, 0, 1});
  const auto scales = read(arrays.scales, glm::vec4(1));
  std::vector<glm::dmat4> instances(arrays.count);
  for (size_t i = 0; i < arrays.count; ++i)
    instances[i] = Transform{translations[i], toRotation(rotations[i]), scales[i]}.matrix();
  return instances;
}

// Checks each node against its mesh, and all of them against the limits on what is drawn.
void fitNodesToMeshes(std::span<const JsonPart> parts, const Source& source, Model& model) {
  std::vector<MeshDemand> demands;
  demands.reserve(model.meshes.size());
  for (const Mesh& mesh : model.meshes) demands.push_back(demandOf(mesh));

  uint64_t draws = 0, elements = 0;
  for (size_t i = 0; i < parts.size(); ++i) {
    Node& node = model.nodes[i];
    if (node.mesh < 0) continue;
    const Mesh& mesh = model.meshes[node.mesh];
    const MeshDemand& demand = demands[node.mesh];
    if (demand.joints == 0) node.skin = -1;
    if (node.skin >= 0 && demand.joints > model.skins[node.skin].joints.size())
      throw parts[i].error("has a mesh that uses joint {}, but its skin has {} joints", demand.joints - 1,
                           model.skins[node.skin].joints.size());

    const uint64_t copies = std::max<uint64_t>(findInstances(parts[i], source.accessors).count, 1);
    draws += copies * std::max<size_t>(mesh.primitives.size(), 1);
    if (draws > kMaxDraws) throw parts[i].error("takes the model past the limit of {} draws", kMaxDraws);
    elements += copies * demand.elements;
    if (elements > kMaxDrawnVertices)
      throw parts[i].error("takes the model past the limit of {} drawn vertices", kMaxDrawnVertices);

    // A pose and a renderer will keep these for each appearance.
    source.context.claimMemory(copies, demand.deformedBytes, "deformed vertices");
    source.context.claimMemory(mesh.morphWeights.size(), 2 * sizeof(float), "morph weights");
    if (!node.morphWeights.empty()) node.morphWeights.resize(mesh.morphWeights.size());
  }
  for (size_t i = 0; i < parts.size(); ++i)
    if (model.nodes[i].mesh >= 0)
      model.nodes[i].instances = readInstances(findInstances(parts[i], source.accessors));
}

void readScenes(JsonPart root, Model& model) {
  std::vector<int> lastSceneOf(model.nodes.size(), -1);
  for (const JsonPart& part : root["scenes"].items()) {
    ModelScene scene{.name = part.name()};
    for (const JsonPart& link : part["nodes"].items()) {
      const int node = link.link(model.nodes.size(), "nodes"), number = int(model.scenes.size());
      if (model.nodes[node].parent >= 0)
        throw link.error("is {}, which is no root but a child of node {}", node, model.nodes[node].parent);
      if (std::exchange(lastSceneOf[node], number) != number) scene.roots.push_back(node);
    }
    model.scenes.push_back(std::move(scene));
  }
  if (!model.scenes.empty())
    model.defaultScene = std::max(root["scene"].link(model.scenes.size(), "scenes"), 0);
}

// A file without scenes is a library of parts. Someone who opens it wants to see them.
void addSceneOfEverything(Model& model) {
  if (model.nodes.empty())
    for (size_t mesh = 0; mesh < model.meshes.size(); ++mesh)
      model.nodes.push_back({.name = model.meshes[mesh].name, .mesh = int(mesh)});
  ModelScene& scene = model.scenes.emplace_back();
  for (size_t node = 0; node < model.nodes.size(); ++node)
    if (model.nodes[node].parent < 0) scene.roots.push_back(int(node));
}

}  // namespace

void readNodes(const Source& source, Model& model) {
  const std::vector<JsonPart> parts = source.itemsFor<Node>(source.root["nodes"], "nodes");
  if (parts.size() > kMaxNodes)
    throw Error("it has {} nodes, above the limit of {}", parts.size(), kMaxNodes);
  for (const JsonPart& skin : source.root["skins"].items())
    model.skins.push_back(readSkin(skin, parts.size(), source));
  model.nodes.reserve(parts.size());
  for (const JsonPart& part : parts) model.nodes.push_back(readNode(part, parts.size(), model));
  linkNodes(parts, model.nodes);
  fitNodesToMeshes(parts, source, model);
  readScenes(source.root, model);
  if (model.scenes.empty()) addSceneOfEverything(model);
}

}  // namespace rastrum::gltf
