#include "scene/formats/obj/mtl.h"

#include <algorithm>

#include "scene/formats/obj/exporters.h"
#include "scene/formats/obj/statement.h"

namespace rastrum::obj {
namespace {

template <class T>
using Property = std::pair<std::string_view, T MtlMaterial::*>;

constexpr Property<std::optional<glm::vec3>> kColors[] = {{"ka", &MtlMaterial::ambient},
                                                          {"kd", &MtlMaterial::diffuse},
                                                          {"ks", &MtlMaterial::specular},
                                                          {"ke", &MtlMaterial::emissive}};

constexpr Property<std::optional<float>> kNumbers[] = {{"ns", &MtlMaterial::shininess},
                                                       {"d", &MtlMaterial::opacity},
                                                       {"tr", &MtlMaterial::transparency},
                                                       {"pr", &MtlMaterial::roughness},
                                                       {"pm", &MtlMaterial::metallic},
                                                       {"pc", &MtlMaterial::clearcoat},
                                                       {"pcr", &MtlMaterial::clearcoatRoughness},
                                                       {"illum", &MtlMaterial::illumination}};

constexpr Property<MtlMap> kMaps[] = {
    {"map_kd", &MtlMaterial::diffuseMap},     {"map_d", &MtlMaterial::opacityMap},
    {"map_ke", &MtlMaterial::emissiveMap},    {"map_bump", &MtlMaterial::bumpMap},
    {"bump", &MtlMaterial::bumpMap},          {"norm", &MtlMaterial::normalMap},
    {"map_pr", &MtlMaterial::roughnessMap},   {"map_pm", &MtlMaterial::metallicMap},
    {"map_ns", &MtlMaterial::shininessMap},   {"refl", &MtlMaterial::reflectionMap},
    {"map_refl", &MtlMaterial::reflectionMap}};

// One number stands for a grey.
glm::vec3 readColor(Tokenizer words) {
  const double red = words.number();
  return words.empty() ? glm::dvec3(red) : glm::dvec3{red, words.number(), words.number()};
}

float readNumber(Tokenizer words) {
  if (words.rest().starts_with("-halo")) words.next();
  return float(words.number());
}

// One to three numbers, of which an image needs two.
glm::vec2 readPair(Tokenizer& words, double fallback) {
  glm::dvec3 values(words.number(), fallback, fallback);
  if (words.tryNumber(values.y)) words.tryNumber(values.z);
  return values;
}

// The matte is alpha. Our images have no depth, which is the sixth choice.
std::optional<ScalarChannel> readChannel(std::string_view word) {
  using enum ScalarChannel;
  constexpr std::pair<std::string_view, ScalarChannel> kChannels[] = {
      {"r", Red}, {"g", Green}, {"b", Blue}, {"m", Alpha}, {"l", Luminance}};
  for (const auto& [letter, channel] : kChannels)
    if (isKeyword(word, letter)) return channel;
  return std::nullopt;
}

// Options come first, and the rest of the line is the file's name. Some programs put -bm last.
MtlMap readMap(std::string_view text) {
  constexpr std::string_view kIgnored[] = {"-blendu",     "-blendv", "-boost", "-cc",
                                           "-colorspace", "-texres", "-type"};
  MtlMap map;
  Tokenizer words(text);
  for (std::string_view rest = text; map.file.empty() && !words.empty(); rest = words.rest()) {
    const std::string option = lowerCase(words.next());
    if (option == "-o")
      map.offset = readPair(words, 0);
    else if (option == "-s")
      map.scale = readPair(words, 1);
    else if (option == "-t" || option == "-mm")
      readPair(words, 0);
    else if (option == "-bm")
      map.strength = float(words.number());
    else if (option == "-clamp")
      map.clamp = isKeyword(words.next(), "on");
    else if (option == "-imfchan")
      map.channel = readChannel(words.next());
    else if (std::ranges::count(kIgnored, option) > 0)
      words.next();
    else
      map.file = rest;
  }
  if (const size_t last = map.file.rfind(" -bm "); last != std::string::npos) {
    map.strength = float(Tokenizer(std::string_view(map.file).substr(last + 5)).number());
    map.file.resize(last);
  }
  map.file = plainFileName(trimmed(map.file));
  return map;
}

// Statements that the metallic-roughness model has no place for, such as Tf and Ni, are passed over.
void readProperty(const Statement& statement, MtlMaterial& material) {
  for (const auto& [keyword, color] : kColors)
    if (statement.keyword() == keyword) material.*color = readColor(statement.values());
  for (const auto& [keyword, number] : kNumbers)
    if (statement.keyword() == keyword) material.*number = readNumber(statement.values());
  for (const auto& [keyword, map] : kMaps)
    if (statement.keyword() == keyword) material.*map = readMap(statement.name());
}

}  // namespace

void readMtl(ByteView bytes, const std::filesystem::path& file, LoadContext& context,
             std::vector<MtlMaterial>& materials) {
  std::string converted;
  Lines lines(decodeText(bytes, converted));
  const size_t earlier = materials.size();
  Exporter exporter = Exporter::Unknown;
  for (Statement statement; !lines.empty();) {
    const std::string_view line = lines.next();
    statement.read(line, lines);
    if (statement.keyword() == "newmtl") {
      if (materials.size() == kMaxMaterials)
        throw Error("it has more than the limit of {} materials", kMaxMaterials);
      materials.push_back(
          {.name = std::string(withoutQuotes(statement.name())), .folder = file.parent_path()});
    } else if (materials.size() > earlier) {
      try {
        readProperty(statement, materials.back());
      } catch (const Error& error) {
        context.warn(fmt::format("line {} of {} is left out: {}", lines.number(),
                                 inQuotes(file.filename().string()), error.what()));
      }
    } else if (exporter == Exporter::Unknown) {
      exporter = exporterNamedIn(line);
    }
  }
  for (MtlMaterial& material : std::span(materials).subspan(earlier)) interpretAs(exporter, material);
}

}  // namespace rastrum::obj
