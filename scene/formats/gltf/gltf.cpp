// The outside of a glTF file: the GLB container, the version and the extensions.
#include <algorithm>

#include "scene/formats/binary.h"
#include "scene/formats/gltf/parts.h"
#include "scene/formats/readers.h"
#include "scene/text/tokenizer.h"

namespace rastrum {
namespace gltf {
namespace {

constexpr std::string_view kKnownExtensions[] = {
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    // These hold only metadata.
    "KHR_xmp",
    "KHR_xmp_json_ld",
};

struct Chunks {
  ByteView json;
  std::optional<ByteView> binary;
};

// glTF 2.0, section 4.4.
Chunks splitGlb(ByteView file) {
  constexpr size_t kHeaderSize = 12, kChunkHeaderSize = 8;
  if (file.size() < kHeaderSize) throw Error("the file is cut short within its header");
  const auto version = loadUnaligned<uint32_t>(&file[4]), length = loadUnaligned<uint32_t>(&file[8]);
  if (version != 2) throw Error("this is version {} of binary glTF, and only 2 is supported", version);
  if (length > file.size()) throw Error("the file is cut short: it has {} of {} bytes", file.size(), length);

  Chunks chunks;
  for (size_t offset = kHeaderSize; offset + kChunkHeaderSize <= length;) {
    const size_t size = loadUnaligned<uint32_t>(&file[offset]), start = offset + kChunkHeaderSize;
    if (start + size > length)
      throw Error("the chunk at byte {} has {} bytes, past the file's {}", offset, size, length);
    const std::string_view type = asText(file.subspan(offset + 4, 4));
    if (type == "JSON" && offset == kHeaderSize) chunks.json = file.subspan(start, size);
    if (type == std::string_view("BIN\0", 4) && !chunks.binary) chunks.binary = file.subspan(start, size);
    offset = start + size;
  }
  if (chunks.json.empty()) throw Error("the first chunk is not JSON");
  return chunks;
}

void checkVersion(JsonPart asset) {
  const std::string_view version = asset.required("version").text();
  if (version != "2" && !version.starts_with("2."))
    throw Error("this is glTF version {}, and only 2 is supported", inQuotes(version));
  if (const std::string_view needed = asset["minVersion"].text("2.0"); needed != "2.0")
    throw Error("it needs glTF version {}, and only 2.0 is supported", inQuotes(needed));
}

std::vector<std::string> checkExtensions(JsonPart root, LoadContext& context) {
  const auto isKnown = [](JsonPart name) { return std::ranges::count(kKnownExtensions, name.text()) > 0; };
  for (const JsonPart& name : root["extensionsRequired"].items())
    if (!isKnown(name))
      throw Error("it requires the extension {}, which is not supported", inQuotes(name.text()));

  std::vector<std::string> used;
  for (const JsonPart& name : root["extensionsUsed"].items()) {
    used.emplace_back(name.text());
    if (!isKnown(name))
      context.warn(fmt::format("the optional extension {} is not supported; drawing without it",
                               inQuotes(name.text())));
  }
  return used;
}

}  // namespace
}  // namespace gltf

Model readGltf(ByteView bytes, LoadContext& context) {
  using namespace gltf;
  const Chunks chunks = asText(bytes).starts_with("glTF") ? splitGlb(bytes) : Chunks{.json = bytes};
  std::string converted;
  const JsonDocument document(decodeText(chunks.json, converted));
  const JsonPart root = document.root();
  checkVersion(root.required("asset"));
  Model model{.extensions = checkExtensions(root, context)};
  context.reportProgress(0.1);

  Buffers buffers(root, chunks.binary, context);
  Accessors accessors(root, buffers, context);
  const Source source{root, buffers, accessors, context};
  readMaterials(source, model);
  readMeshes(source, model);
  readCamerasAndLights(source, model);
  readNodes(source, model);
  readAnimations(source, model);
  return model;
}

}  // namespace rastrum
