// Meshes (glTF 2.0, section 3.7.2) and the materials of their primitives.
#include <algorithm>

#include "raster/thread_pool.h"
#include "scene/formats/gltf/primitive_plan.h"

namespace rastrum::gltf {
namespace {

struct Job {
  size_t mesh, primitive;
  PrimitivePlan plan;
};

// `materials` counts those in the file. The one after them is the default material.
Primitive readMaterialLinks(JsonPart part, size_t materials, size_t variants) {
  Primitive primitive{.material =
                          part["material"] ? part["material"].link(materials, "materials") : int(materials)};
  for (const JsonPart& mapping : part.extension("KHR_materials_variants")["mappings"].items())
    for (const JsonPart& variant : mapping.required("variants").items())
      primitive.variantMaterials.push_back(
          {variant.link(variants, "variants"), mapping.required("material").link(materials, "materials")});
  return primitive;
}

std::vector<Job> planMeshes(const Source& source, Model& model) {
  const size_t materials = model.materials.size();
  std::vector<Job> jobs;
  for (const JsonPart& meshPart : source.itemsFor<Mesh>(source.root["meshes"], "meshes")) {
    Mesh mesh{.name = meshPart.name(), .morphWeights = meshPart["weights"].numbers()};
    for (const JsonPart& part : meshPart.required("primitives").items()) {
      if (!part.required("attributes")["POSITION"]) {
        source.context.warn("primitives without positions are left out");
        continue;
      }
      jobs.push_back({model.meshes.size(), mesh.primitives.size(), PrimitivePlan(part, source)});
      mesh.primitives.push_back(readMaterialLinks(part, materials, model.variants.size()));
      if (!part["material"]) model.materials.resize(materials + 1);
    }
    model.meshes.push_back(std::move(mesh));
  }
  return jobs;
}

void decodeMeshes(std::vector<Job>& jobs, LoadContext& context, Model& model) {
  size_t largest = 0;
  for (const Job& job : jobs) largest = std::max(largest, job.plan.vertexCount());
  context.claimMemory(largest, sizeof(uint32_t), "vertices");  // For a picker's table.

  ThreadPool alone(1);
  ThreadPool& threads = context.threads() ? *context.threads() : alone;
  std::vector<VertexPicker> pickers(threads.size());
  const std::thread::id loadingThread = std::this_thread::get_id();
  threads.forEach(jobs.size(), [&](size_t number, int thread) {
    Job& job = jobs[number];
    job.plan.decode(model.meshes[job.mesh].primitives[job.primitive], pickers[thread]);
    if (std::this_thread::get_id() == loadingThread)
      context.reportProgress(0.1 + 0.8 * double(number) / double(jobs.size()));
  });
}

// Gives a mesh one weight for each morph target, and each morphing primitive all of the targets.
void matchMorphTargets(Mesh& mesh, LoadContext& context) {
  size_t count = 0;
  for (const Primitive& primitive : mesh.primitives) count = std::max(count, primitive.morphTargets.size());
  context.claimMemory(count, mesh.primitives.size() * sizeof(MorphTarget), "morph targets");
  mesh.morphWeights.resize(count);
  for (Primitive& primitive : mesh.primitives)
    if (!primitive.morphTargets.empty()) primitive.morphTargets.resize(count);
}

}  // namespace

void readMeshes(const Source& source, Model& model) {
  std::vector<Job> jobs = planMeshes(source, model);
  decodeMeshes(jobs, source.context, model);
  for (Mesh& mesh : model.meshes) {
    std::erase_if(mesh.primitives, [](const Primitive& primitive) { return primitive.positions.empty(); });
    matchMorphTargets(mesh, source.context);
  }
}

}  // namespace rastrum::gltf
