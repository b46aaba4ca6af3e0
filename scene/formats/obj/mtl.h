// MTL material libraries, as written, and their translation to metallic-roughness materials.
#pragma once

#include <map>
#include <optional>

#include "scene/formats/image_survey.h"
#include "scene/formats/load_context.h"

namespace rastrum::obj {

constexpr size_t kMaxMaterials = 100'000;

struct MtlMap {
  std::string file;  // Empty for no map.
  glm::vec2 offset{0}, scale{1};
  float strength = 1;
  bool clamp = false;
  std::optional<ScalarChannel> channel;  // From -imfchan.

  explicit operator bool() const { return !file.empty(); }
};

struct MtlMaterial {
  std::string name;
  std::filesystem::path folder;  // Of its library.
  std::optional<glm::vec3> ambient, diffuse, specular, emissive;
  std::optional<float> shininess, opacity, transparency, roughness, metallic, clearcoat, clearcoatRoughness,
      illumination;
  MtlMap diffuseMap, opacityMap, emissiveMap, bumpMap, normalMap, roughnessMap, metallicMap, shininessMap,
      reflectionMap;

  // What follows from the program that wrote it.
  bool colorsAreLinear = false;
  bool colorsTintMaps = true;
  float specularFactor = 1;
};

inline bool hasHue(const glm::vec3& color) { return color.r != color.g || color.g != color.b; }

// Appends a library's materials. A statement that cannot be read gives a warning.
void readMtl(ByteView bytes, const std::filesystem::path& file, LoadContext& context,
             std::vector<MtlMaterial>& materials);

class MaterialTranslator {
 public:
  MaterialTranslator(LoadContext& context, std::vector<ModelImage>& images)
      : context_(context), images_(images), survey_(context) {}

  // Saves time, by decoding at once all the images that translating these would. Nulls are passed over.
  void decodeAhead(std::span<const MtlMaterial* const> sources);

  // Adds the material's images. One that cannot be found gives a warning.
  Material translate(const MtlMaterial& source);

 private:
  AssetFinder::Result locate(const MtlMap& map, const MtlMaterial& owner);
  EncodedImage find(const MtlMap& map, const MtlMaterial& owner);
  TextureUse use(ModelImage image, const MtlMap& placement);
  void translateColor(const MtlMaterial& source, Material& material);
  AlphaMode addOpacity(const MtlMaterial& source, ModelImage& image);
  void translateMetallicRoughness(const MtlMaterial& source, Material& material);
  void translateBump(const MtlMaterial& source, Material& material);
  void translateEmission(const MtlMaterial& source, Material& material);

  LoadContext& context_;
  std::vector<ModelImage>& images_;
  ImageSurvey survey_;
  std::map<std::string, int> imageNumbers_;
};

// Adds the materials that an OBJ file names in `usemtl`, from the libraries that it names in `mtllib`.
// Returns each name's place in the model. A material that cannot be found is plain.
std::vector<int> addMaterials(std::span<const std::string> libraryStatements,
                              std::span<const std::string> names, bool vertexColors, LoadContext& context,
                              Model& model);

}  // namespace rastrum::obj
