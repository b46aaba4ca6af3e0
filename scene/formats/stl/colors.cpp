// A word is a flag above three colours of five bits, and there are two ways to read it:
//
//             the comment holds                    lowest bits   the flag means
//   Magics    "COLOR=" and the part's own colour   red           use the part's colour
//   VisCAM    no such thing                        blue          use this colour
#include "scene/formats/stl/colors.h"

#include <algorithm>

#include "raster/texture.h"

namespace rastrum::stl {
namespace {

constexpr uint16_t kFlag = 0x8000, kWhite = 0xFFFF;

using Color = glm::vec<3, uint8_t>;

std::optional<Color> partColor(std::string_view comment) {
  constexpr std::string_view kLabel = "COLOR=";
  const size_t place = comment.find(kLabel);
  if (place == std::string_view::npos || place + kLabel.size() + 3 > comment.size()) return std::nullopt;
  const ByteView bytes = asBytes(comment).subspan(place + kLabel.size());
  return Color(bytes[0], bytes[1], bytes[2]);
}

Color lowestFirst(uint16_t word) {
  return (((glm::ivec3(word) >> glm::ivec3(0, 5, 10)) & 31) * 255 + 15) / 31;
}

}  // namespace

void addColors(std::string_view comment, std::span<const uint16_t> words, Primitive& solid,
               Material& material) {
  const std::optional<Color> part = partColor(comment);
  const auto isFlagged = [](uint16_t word) { return (word & kFlag) != 0; };
  const bool allAlike = std::ranges::adjacent_find(words, std::not_equal_to()) == words.end();
  // Programs that know nothing of the words fill them with zeros or ones.
  const bool areBlank = allAlike && (words[0] == 0 || words[0] == kWhite);
  if (!part && (areBlank || std::ranges::none_of(words, isFlagged))) return;
  // MeshLab writes Magics' comment and order, but VisCAM's flag.
  const bool flagMeansOwn = !part || (!allAlike && std::ranges::all_of(words, isFlagged));

  const auto colorOf = [&](uint16_t word) {
    constexpr Color kPlainGrey(203);
    if (areBlank || isFlagged(word) != flagMeansOwn) return part.value_or(kPlainGrey);
    const Color color = lowestFirst(word);
    return part ? color : Color(color.b, color.g, color.r);
  };
  if (allAlike) {
    for (int i = 0; i < 3; ++i) material.baseColor[i] = srgbToLinear(colorOf(words[0])[i]);
    material.storedColor = glm::vec3(colorOf(words[0])) / 255.0f;
    return;
  }
  material.baseColor = glm::vec4(1);
  solid.colorsAreSrgb = true;
  solid.colors.reserve(3 * words.size());
  for (const uint16_t word : words)
    solid.colors.insert(solid.colors.end(), 3, {glm::vec3(colorOf(word)) / 255.0f, 1});
}

}  // namespace rastrum::stl
