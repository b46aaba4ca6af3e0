#include "app/glsl/provided.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "scene/text/tokenizer.h"
#include "scene/text/typed_value.h"

namespace rastrum {
namespace {

// In lower case, without underscores, and without a prefix such as that of `a_uv`, `uTime` or `vNormal`.
std::string plainGlslName(std::string_view name) {
  const auto isUpper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  for (const std::string_view prefix : {"rastrum_", "a_", "u_", "v_", "in_", "a", "u", "v", "i", "in"}) {
    if (!name.starts_with(prefix) || name.size() == prefix.size()) continue;
    if (!prefix.ends_with('_') && !isUpper(name[prefix.size()])) continue;
    name.remove_prefix(prefix.size());
    break;
  }
  std::string plain = lowerCase(name);
  std::erase(plain, '_');
  return plain;
}

bool isSpeltAs(std::string_view name, std::string_view spellings) {
  const std::string plain = plainGlslName(name);
  return std::ranges::any_of(split(spellings, " "), [&](std::string_view spelling) {
    return spelling == name || lowerCase(spelling) == plain;
  });
}

std::optional<size_t> placeAmong(std::string_view name, std::span<const std::string_view> meanings) {
  for (size_t place = 0; place < meanings.size(); ++place)
    if (isSpeltAs(name, meanings[place])) return place;
  return std::nullopt;
}

using Values = const DrawValues&;

glm::dmat4 asColumn(double x, double y = 0, double z = 0, double w = 0) {
  glm::dmat4 matrix(0);
  matrix[0] = {x, y, z, w};
  return matrix;
}
glm::dmat4 asColumn(const glm::dvec4& vector) { return asColumn(vector.x, vector.y, vector.z, vector.w); }

glm::dmat4 modelViewOf(Values draw) { return draw.view.worldToView * draw.model; }

// Without the model's own scale, since many shaders take the result for a unit vector.
glm::dmat4 forNormals(const glm::dmat4& matrix) {
  const glm::dmat3 linear(matrix);
  return glm::transpose(glm::inverse(linear)) * std::cbrt(std::abs(glm::determinant(linear)));
}

const Material& materialOf(Values draw) {
  static const Material kPlain;
  return draw.material != nullptr ? *draw.material : kPlain;
}

glm::dmat4 pictureSizeOf(Values draw) {
  const Texture* picture = draw.texture(TextureRole::Picture).texture;
  return picture != nullptr ? asColumn(picture->size().x, picture->size().y, 1) : asColumn(0);
}

constexpr double kShadertoyFrameRate = 60, kShadertoySampleRate = 44100;

constexpr ProvidedUniform kModelMatrix{"model modelMatrix world worldMatrix mMatrix", ProvidedUniform::Matrix,
                                       [](Values draw) { return draw.model; }};
constexpr ProvidedUniform kModelViewMatrix{"modelView modelViewMatrix mvMatrix worldView",
                                           ProvidedUniform::Matrix, modelViewOf};
constexpr ProvidedUniform kViewNormalMatrix{"viewNormalMatrix", ProvidedUniform::Matrix,
                                            [](Values draw) { return forNormals(modelViewOf(draw)); }};
constexpr ProvidedUniform kWorldNormalMatrix{"worldNormalMatrix normalMatrix worldInverseTranspose",
                                             ProvidedUniform::Matrix,
                                             [](Values draw) { return forNormals(draw.model); }};

constexpr ProvidedUniform kOtherUniforms[] = {
    {"view viewMatrix vMatrix cameraMatrix", ProvidedUniform::Matrix,
     [](Values draw) { return draw.view.worldToView; }},
    {"projection projectionMatrix proj projMatrix pMatrix", ProvidedUniform::Matrix,
     [](Values draw) { return draw.view.viewToClip; }},
    {"viewProjection viewProjectionMatrix viewProjMatrix", ProvidedUniform::Matrix,
     [](Values draw) { return draw.view.viewToClip * draw.view.worldToView; }},
    {"modelViewProjection modelViewProjectionMatrix mvp mvpMatrix worldViewProjection matrix",
     ProvidedUniform::Matrix, [](Values draw) { return draw.view.viewToClip * modelViewOf(draw); }},
    {"cameraPosition cameraPos worldCameraPosition viewPos eyePosition", ProvidedUniform::Number,
     [](Values draw) { return asColumn({draw.view.eye(), 1}); }},
    {"resolution", ProvidedUniform::Number,
     [](Values draw) { return asColumn(draw.size.x, draw.size.y, 1); }},
    {"channelResolution", ProvidedUniform::Number, pictureSizeOf},
    {"time globalTime channelTime", ProvidedUniform::Clock,
     [](Values draw) { return asColumn(draw.seconds); }},
    {"iFrame", ProvidedUniform::Clock,
     [](Values draw) { return asColumn(std::round(draw.seconds * kShadertoyFrameRate)); }},
    {"iDate", ProvidedUniform::Clock, [](Values draw) { return asColumn(0, 0, 0, draw.seconds); }},
    {"timeDelta", ProvidedUniform::Number, [](Values) { return asColumn(1 / kShadertoyFrameRate); }},
    {"frameRate", ProvidedUniform::Number, [](Values) { return asColumn(kShadertoyFrameRate); }},
    {"iSampleRate", ProvidedUniform::Number, [](Values) { return asColumn(kShadertoySampleRate); }},
    {"iMouse", ProvidedUniform::Mouse, [](Values draw) { return asColumn(draw.pointer.drag); }},
    {"mouse", ProvidedUniform::Mouse,
     [](Values draw) { return asColumn(draw.pointer.place.x, draw.pointer.place.y); }},
    {"baseColorFactor", ProvidedUniform::Number,
     [](Values draw) {
       const Material& material = materialOf(draw);
       return asColumn({material.storedColor.value_or(material.baseColor), material.baseColor.a});
     }},
    {"metallicFactor", ProvidedUniform::Number,
     [](Values draw) { return asColumn(materialOf(draw).metallic); }},
    {"roughnessFactor", ProvidedUniform::Number,
     [](Values draw) { return asColumn(materialOf(draw).roughness); }},
    {"emissiveFactor", ProvidedUniform::Number,
     [](Values draw) {
       return asColumn({materialOf(draw).emissive * materialOf(draw).emissiveStrength, 1});
     }},
    {"alphaCutoff", ProvidedUniform::Number,
     [](Values draw) {
       return asColumn(materialOf(draw).alphaMode == AlphaMode::Mask ? materialOf(draw).alphaCutoff : 0);
     }},
};

// A member of a block may have the block's name before its own.
bool isUniformSpeltAs(const glsl::Uniform& uniform, std::string_view spellings) {
  const std::string_view name = uniform.name;
  return isSpeltAs(uniform.block >= 0 ? name.substr(name.find('.') + 1) : name, spellings);
}

}  // namespace

const ProvidedUniform kClipToDirection{
    "clipToDirection viewDirectionProjectionInverse", ProvidedUniform::Matrix,
    [](Values draw) { return glm::inverse(draw.view.eyeRelativeToClip()); }};

void Pointer::move(glm::vec2 to) {
  place = to;
  if (drag.z > 0) drag = {place, drag.z, -std::abs(drag.w)};
}

void Pointer::press() { drag = {place, place}; }

std::optional<VertexData> vertexDataNamed(std::string_view name) {
  static constexpr std::string_view kNames[] = {
      "position pos vertexPosition worldPosition worldPos fragPos", "normal norm vertexNormal worldNormal",
      "uv uv0 texCoord texCoords texCoord0 textureCoord", "color colour vertexColor ourColor", "tangent"};
  const std::optional<size_t> place = placeAmong(name, kNames);
  return place ? std::optional(VertexData(*place)) : std::nullopt;
}

std::optional<TextureRole> textureRoleOf(const glsl::Uniform& sampler) {
  static constexpr std::string_view kNames[] = {
      "", "normalMap normalTexture textureNormal1", "metallicRoughnessMap metallicRoughnessTexture",
      "emissiveMap emissiveTexture", "occlusionMap occlusionTexture aoMap"};
  if (sampler.type.sampler == TextureType::Cube) return TextureRole::Sky;
  if (sampler.type.sampler != TextureType::TwoD) return std::nullopt;
  return TextureRole(placeAmong(sampler.name, kNames).value_or(0));
}

glsl::SamplerBinding plainTexture(TextureRole role) {
  static const Texture2D kWhite(Image({1, 1}, Rgba8(255))), kFlat(Image({1, 1}, Rgba8(128, 128, 255, 255)));
  return {role == TextureRole::Normals ? &kFlat : &kWhite};
}

glsl::SamplerBinding textureIn(LessonMedia& media, TextureRole role, const Frame& frame) {
  if (role == TextureRole::Sky) return {&media.sky(frame)};
  if (role == TextureRole::Picture) return {&media.picture(frame, true)};
  return plainTexture(role);
}

const ProvidedUniform* providedAs(const glsl::Uniform& uniform, const glsl::Interface& interface) {
  const auto is = [&](const ProvidedUniform& provided) {
    return (provided.source == ProvidedUniform::Matrix) == (uniform.type.columns > 1) &&
           isUniformSpeltAs(uniform, provided.names);
  };
  const auto has = [&](std::string_view spellings) {
    return std::ranges::any_of(
        interface.uniforms, [&](const glsl::Uniform& other) { return isUniformSpeltAs(other, spellings); });
  };
  // Where a camera matrix follows it, what is called the model-view matrix only places the model.
  const bool lightsInViewSpace = has(kModelViewMatrix.names) && !has("cameraMatrix");
  if (is(kModelViewMatrix)) return lightsInViewSpace ? &kModelViewMatrix : &kModelMatrix;
  if (is(kWorldNormalMatrix) && isUniformSpeltAs(uniform, "normalMatrix") && lightsInViewSpace)
    return &kViewNormalMatrix;
  for (const ProvidedUniform* provided :
       {&kModelMatrix, &kViewNormalMatrix, &kWorldNormalMatrix, &kClipToDirection})
    if (is(*provided)) return provided;
  const auto found = std::ranges::find_if(kOtherUniforms, is);
  return found == std::end(kOtherUniforms) ? nullptr : found;
}

}  // namespace rastrum
