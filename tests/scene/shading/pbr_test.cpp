// The default shading against cases that have a closed form.
#include <doctest/doctest.h>

#include "tests/scene/shading/rig.h"

namespace rastrum::test {
namespace {

// Each lets 0.8 of the light through.
const Material kTintedPane{.baseColor = {0.8F, 0.8F, 0.8F, 1},
                           .metallic = 0,
                           .roughness = 0,
                           .specular = kNoSpecular,
                           .transmission = {.factor = 1}};
const Material kAbsorbingSlab{
    .metallic = 0,
    .roughness = 0,
    .specular = kNoSpecular,
    .transmission = {.factor = 1},
    .volume = {.thickness = 1, .attenuationDistance = 1, .attenuationColor = glm::vec3(0.8F)}};

}  // namespace

TEST_CASE("in a white furnace, white surfaces vanish at any roughness, metalness and angle, with any layer") {
  const std::vector<Material> materials{
      {.metallic = 1, .roughness = 1},
      {.metallic = 1, .roughness = 0},
      {.metallic = 0, .roughness = 0.5F},
      {.metallic = 0.5F, .roughness = 0.2F, .clearcoat = {.factor = 1, .roughness = 0.3F}},
      {.metallic = 0, .sheen = {.color = glm::vec3(1), .roughness = 0.4F}},
      {.metallic = 0, .roughness = 0.1F, .transmission = {.factor = 1}},
      {.roughness = 0.4F, .anisotropy = {.strength = 1}}};
  for (const Material& material : materials) {
    CAPTURE(&material - materials.data());
    Rig rig(material);
    // The normal sweeps from head on to grazing.
    rig.square().normals = {{0, 0, 1}, {1, 0, 0.05F}, {1, 1, 0.05F}, {0, 0, 1}};
    const Image picture = rig.draw();
    const auto [darkest, brightest] =
        std::ranges::minmax(picture.pixels(), {}, [](Rgba8 pixel) { return pixel.g; });
    CHECK(darkest.g > shownByte(0.5) - 1.1);
    CHECK(brightest.g < shownByte(0.5) + 1.1);
  }
}

TEST_CASE("a matte surface gathers two thirds of the sky's slope, and a mirror shows the reflected ray") {
  Rig matte({.baseColor = {0.5F, 0.5F, 0.5F, 1}, .metallic = 0, .specular = kNoSpecular}, 0.6, 0.5);
  matte.square().normals.assign(4, {0, 0.6F, 0.8F});
  CHECK(matte.errorFrom(0.5 * (0.6 + 0.5 * 0.6 * 2 / 3)) < 1);
  matte.settings.up = {0, 0, 1};
  CHECK(matte.errorFrom(0.5 * (0.6 + 0.5 * 0.8 * 2 / 3)) < 1);

  Rig mirror({.roughness = 0}, 0.4, 0.3);
  mirror.square().normals.assign(4, {0, 0.6F, 0.8F});
  CHECK(mirror.errorFrom(0.4 + 0.3 * 2 * 0.6 * 0.8) < 1);
}

TEST_CASE("punctual lights follow the specification's BRDF and the inverse square") {
  // Head on, D = 1 / (pi alpha^2), V = 1/4 and F = 0.04.
  Rig rig({.baseColor = {0.3F, 0.3F, 0.3F, 1}, .metallic = 0, .roughness = 0.5F}, 0);
  const double reflectance = 0.96 * 0.3 / kHalfTurn + 0.04 / (4 * kHalfTurn * 0.25 * 0.25);
  rig.model.nodes.push_back({.transform = {.translation = {0, 0, 2}}, .light = 0});
  rig.model.lights = {{.intensity = 3}};
  CHECK(rig.errorFrom(3 * reflectance) < 1);
  rig.model.lights = {{.kind = Light::Kind::Point, .intensity = 12, .range = 4}};
  CHECK(rig.errorFrom(12 * reflectance / 4 * (1 - 1.0 / 16)) < 1);
  rig.model.lights = {{.kind = Light::Kind::Spot, .intensity = 12, .outerConeRadians = 0.2F}};
  CHECK(rig.errorFrom(12 * reflectance / 4) < 1);
  CHECK(rig.draw()(20, 32).r == 0);
}

TEST_CASE("emission is tone mapped after exposure") {
  Rig rig({.baseColor = {0, 0, 0, 1}, .emissive = glm::vec3(0.5F), .emissiveStrength = 3}, 0);
  CHECK(rig.errorFrom(1.5) < 1);
  rig.settings.exposure = 0.02F;
  CHECK(rig.errorFrom(0.03) < 1);
}

TEST_CASE("factors and vertex colours are linear, and only colour textures are sRGB") {
  Rig rig({.baseColor = {0.5F, 1, 1, 1}, .unlit = true});
  rig.square().colors.assign(4, {1, 0.5F, 1, 1});
  rig.model.materials[0].baseColorTexture = rig.addTexel(255, 255, 100);
  CHECK(rig.middle() == Rgba8(188, 188, 100, 255));

  Rig occluded({.metallic = 0, .specular = kNoSpecular});
  occluded.model.materials[0].occlusionTexture = occluded.addTexel(102, 0, 0);
  CHECK(occluded.errorFrom(0.5 * 0.4) < 1);
}

TEST_CASE("a normal map lights the same side with and without tangents, on mirrored UVs and mirrored nodes") {
  for (int variant = 0; variant < 8; ++variant) {
    CAPTURE(variant);
    const bool hasTangents = (variant & 1) != 0, mirroredUv = (variant & 2) != 0,
               mirroredNode = (variant & 4) != 0;
    Rig rig({.metallic = 0, .specular = kNoSpecular}, 0.4, 0.4);
    rig.model.materials[0].normalTexture = rig.addTexel(128, 204, 230);  // Up the image: (0, 0.6, 0.8).
    if (mirroredUv) rig.square().uvSets[0] = {{1, 1}, {0, 1}, {0, 0}, {1, 0}};
    if (hasTangents)
      rig.square().tangents.assign(4, mirroredUv ? glm::vec4(-1, 0, 0, -1) : glm::vec4(1, 0, 0, 1));
    if (mirroredNode) rig.model.nodes[0].transform.scale.x = -1;
    CHECK(rig.errorFrom(0.4 + 0.4 * 0.6 * 2 / 3) < 1);
  }
}

TEST_CASE("maps that share a texture, or are packed into one, light as they do apart") {
  const auto picture = [](Wrap otherWrap, bool withOcclusion, bool otherIsWider = false) {
    Rig rig({}, 0.4, 0.4);
    Material& material = rig.model.materials[0];
    material.normalTexture = rig.addTexel(128, 204, 229);
    material.metallicRoughnessTexture = rig.addTexel(120, 90, 160);
    if (Bytes& file = rig.model.images.back().source.bytes; otherIsWider) {
      file[3] = '2';
      file.insert(file.end(), {120, 90, 160});
    }
    if (withOcclusion) material.occlusionTexture = material.metallicRoughnessTexture;
    material.metallicRoughnessTexture.sampling.wrapU = otherWrap;  // Another sampler keeps it apart.
    return rig.middle().r;
  };
  CHECK(std::abs(picture(Wrap::Repeat, false) - picture(Wrap::ClampToEdge, false)) <= 1);
  CHECK(picture(Wrap::Repeat, false, true) == picture(Wrap::ClampToEdge, false));
  CHECK(picture(Wrap::Repeat, true) == picture(Wrap::ClampToEdge, true));
  CHECK(picture(Wrap::Repeat, true) < picture(Wrap::Repeat, false) - 20);
}

TEST_CASE("a volume absorbs by Beer's law") {
  Rig rig({.metallic = 0,
           .roughness = 0,
           .specular = kNoSpecular,
           .transmission = {.factor = 1},
           .volume = {.thickness = 2, .attenuationDistance = 1, .attenuationColor = glm::vec3(0.7F)}});
  CHECK(rig.errorFrom(0.5 * 0.7 * 0.7) < 1.5);
}

TEST_CASE("a volume's thickness stretches with its node along the ray, and not across it") {
  Rig rig(kAbsorbingSlab);
  rig.model.nodes[0].transform.scale = {1.5, 1.5, 3};
  CHECK(rig.errorFrom(0.5 * std::pow(0.8, 3)) < 1);
}

TEST_CASE("a skeleton's scale stretches a volume's thickness") {
  Rig rig(kAbsorbingSlab);
  rig.square().influences = {
      {std::vector(4, glm::vec<4, uint16_t>(0)), std::vector(4, glm::vec4(1, 0, 0, 0))}};
  rig.model.nodes[0].skin = 0;
  rig.model.nodes.push_back({.transform = {.scale = glm::dvec3(3)}});
  rig.model.skins = {{.joints = {1}, .inverseBindMatrices = {glm::mat4(1)}}};
  CHECK(rig.errorFrom(0.5 * std::pow(0.8, 3)) < 1);
}

TEST_CASE("panes of glass in a row each tint what is behind them, in whatever order the file has them") {
  Rig rig(kTintedPane);
  for (const double z : {1.0, -1.0, 0.5}) {
    rig.model.nodes.push_back({.transform = {.translation = {0, 0, z}}, .mesh = 0});
    CHECK(rig.errorFrom(0.5 * std::pow(0.8, rig.model.nodes.size())) < 2);
  }
}

TEST_CASE("a blended label between two panes is tinted only by the one in front of it") {
  Rig rig(kTintedPane);
  rig.model.materials.push_back(
      {.baseColor = {0.6F, 0.6F, 0.6F, 1}, .alphaMode = AlphaMode::Blend, .unlit = true});
  rig.model.meshes.push_back(rig.model.meshes[0]);
  rig.model.meshes[1].primitives[0].material = 1;
  rig.model.nodes.push_back({.transform = {.translation = {0, 0, -1}}, .mesh = 1});
  rig.model.nodes.push_back({.transform = {.translation = {0, 0, -2}}, .mesh = 0});
  CHECK(rig.errorFrom(0.6 * 0.8) < 2);
}

TEST_CASE("each of a material's four UV sets reaches its own texture") {
  Rig rig({.metallic = 0, .emissive = glm::vec3(1), .specular = kNoSpecular});
  // Black but for one of four texels, which only the right set points at.
  const auto onSet = [&](int set, uint8_t value) {
    Bytes file{'P', '5', ' ', '4', ' ', '1', ' ', '2', '5', '5', '\n', 0, 0, 0, 0};
    file[11 + set] = value;
    rig.model.images.push_back({.source = {.bytes = file}});
    rig.square().uvSets.resize(4);
    rig.square().uvSets[set].assign(4, {(set + 0.5) / 4, 0.5});
    return TextureUse{.image = set, .uvSet = set};
  };
  Material& material = rig.model.materials[0];
  material.baseColorTexture = onSet(0, 255);
  material.emissiveTexture = onSet(1, 124);  // 0.2
  material.metallicRoughnessTexture = onSet(2, 255);
  material.occlusionTexture = onSet(3, 102);
  CHECK(rig.errorFrom(0.5 * 0.4 + 0.2) < 1);
}

TEST_CASE("a rough metal looks the same as specular and glossiness") {
  const auto shown = [](const Material& material) {
    Rig rig(material, 0.1);
    std::fill_n(&rig.sky.panorama(0, 30), 128 * 4, glm::vec3(2));  // A bright horizon.
    return rig.middle().r;
  };
  CHECK(std::abs(shown({.roughness = 0.5F}) - shown({.specularGlossiness = {{.glossiness = 0.5F}}})) <= 1);
  CHECK(std::abs(shown({.roughness = 0.5F}) - shown({.metallic = 0, .roughness = 0.5F, .ior = 0})) <= 1);
}

TEST_CASE("under a light head on, each extension's highlight is what its specification gives") {
  // There D V is 1 / (4 pi alpha^2), and the Fresnel term is F0.
  const auto highlight = [](double reflectance, double alphaSquared) {
    return reflectance / (4 * kHalfTurn * alphaSquared);
  };
  const auto errorFrom = [](Material material, double light) {
    material.baseColor = material.metallic == 1 ? glm::vec4(1) : glm::vec4(0, 0, 0, 1);
    Rig rig(material, 0);
    rig.model.nodes.push_back({.light = 0});
    rig.model.lights = {{.intensity = 1}};
    return rig.errorFrom(light);
  };
  CHECK(errorFrom({.metallic = 0, .roughness = 0.5F, .specular = {.factor = 0.5F, .color = glm::vec3(8)}},
                  highlight(0.5 * 8 * 0.04, 1.0 / 16)) < 1);
  CHECK(errorFrom({.metallic = 0, .specular = kNoSpecular, .clearcoat = {.factor = 0.5F, .roughness = 0.3F}},
                  highlight(0.5 * 0.04, std::pow(0.3, 4))) < 1);
  // alpha along the anisotropy is mix(alpha, 1, strength^2).
  CHECK(errorFrom({.roughness = 0.6F, .anisotropy = {.strength = 0.5F}},
                  highlight(1, 0.36 * (0.36 + 0.64 / 4))) < 1);
  // A film of air changes nothing, so what is left is the base's reflectance.
  CHECK(errorFrom({.metallic = 0,
                   .roughness = 0.3F,
                   .specular = {.factor = 0.5F},
                   .iridescence = {.factor = 1, .ior = 1}},
                  highlight(0.5 * 0.04, std::pow(0.3, 4))) < 1);
}

TEST_CASE("anisotropy stretches the highlight along +u, turned anticlockwise by its rotation") {
  for (const int eighths : {0, 1, 2}) {
    const double angle = eighths * kHalfTurn / 4;
    Rig rig({.roughness = 0.3F, .anisotropy = {.strength = 0.8F, .rotationRadians = float(angle)}}, 0);
    rig.model.nodes.push_back({.transform = {.translation = {0, 0, 1}}, .light = 0});
    rig.model.lights = {{.kind = Light::Kind::Point, .intensity = 0.4F}};
    const Image picture = rig.draw();
    const auto towards = [&](double direction) {
      return picture(32 + int(std::lround(10 * std::cos(direction))),
                     32 - int(std::lround(10 * std::sin(direction))))
          .r;
    };
    CHECK(towards(angle) > 2 * towards(angle + kHalfTurn / 2));
  }
}

TEST_CASE("a coat's normal map works in the frame of the base's, whichever UV set places it") {
  for (const bool morphed : {false, true}) {
    Rig rig({.baseColor = {0, 0, 0, 1}, .clearcoat = {.factor = 1}}, 4, 4);
    if (morphed) rig.square().morphTargets.resize(1);
    rig.square().uvSets.push_back({{1, 1}, {1, 0}, {0, 0}, {0, 1}});
    Material& material = rig.model.materials[0];
    material.normalTexture = rig.addTexel(128, 128, 255);
    material.clearcoat.normalTexture = rig.addTexel(128, 204, 230);
    const Rgba8 onFirstSet = rig.middle();
    material.clearcoat.normalTexture.uvSet = 1;
    CHECK(rig.middle() == onFirstSet);
    // The coat reflects 4 % of the sky at y = 2 x 0.6 x 0.8.
    CHECK(rig.errorFrom(0.04 * (4 + 4 * 0.96)) < 2);
  }
}

TEST_CASE("an opaque material ignores its texture's alpha") {
  Rig rig({.unlit = true});
  rig.settings.background = glm::vec4(0);
  rig.model.materials[0].baseColorTexture = rig.addTexel(200, 100, 50);
  rig.addTexel(0, 0, 0);
  rig.model.images[0].channelMaps = {{3, rig.model.images[1].source}};
  CHECK(rig.middle() == Rgba8(200, 100, 50, 255));
}

TEST_CASE("a light behind rough glass shines through it by the specification's BTDF") {
  Rig rig({.metallic = 0, .roughness = 0.7F, .transmission = {.factor = 1}}, 0);
  rig.model.lights = {{.kind = Light::Kind::Point, .intensity = 10000}};
  rig.model.nodes.push_back({.transform = {.translation = {0, 0, -100}}, .light = 0});
  // Head on, D is 1 / (pi alpha^2) and V is 1/4.
  CHECK(rig.errorFrom(0.96 / (4 * kHalfTurn * std::pow(0.7, 4))) < 1);
}

TEST_CASE(
    "points without normals show base colour plus emission, and those with normals ignore a normal map") {
  Rig rig({.baseColor = {0.2F, 0.2F, 0.2F, 1}, .metallic = 0, .emissive = glm::vec3(0.3F)}, 0.5, 0.4);
  rig.square().topology = Topology::Points;
  const auto brightest = [&] {
    const Image picture = rig.draw();
    return std::ranges::max(picture.pixels(), {}, [](Rgba8 pixel) { return pixel.a * pixel.r; }).r;
  };
  rig.settings.background = glm::vec4(0);
  const uint8_t withoutMap = brightest();
  rig.model.materials[0].normalTexture = rig.addTexel(128, 128, 0);
  CHECK(brightest() == withoutMap);
  rig.square().normals.clear();
  CHECK(std::abs(brightest() - encodedByte(0.5)) < 1);
}

TEST_CASE("a model millions of units from the origin gives the picture that it gives at the origin") {
  Rig rig({.roughness = 0.3F}, 0.5, 0.4);
  rig.square().normals = {{0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, -1, 1}};
  const Image near = rig.draw(4);
  rig.centre = rig.model.nodes[0].transform.translation = {3e7 + 0.25, -5e6, 9e6 + 0.5};
  CHECK(rig.draw(4) == near);
}

TEST_CASE("a small thing near the camera casts a shadow of its own size on a wide ground") {
  for (const double halfWidth : {10.0, 300.0, 5000.0}) {
    CAPTURE(halfWidth);
    Rig rig({.baseColor = glm::vec4(0.5F), .metallic = 0, .specular = kNoSpecular}, 0.5, 0.4);
    const glm::dquat level = glm::angleAxis(-kHalfTurn / 2, glm::dvec3(1, 0, 0));
    rig.model.nodes = {{.transform = {.rotation = level, .scale = glm::dvec3(halfWidth)}, .mesh = 0},
                       {.transform = {{0, 2, 0}, level, glm::dvec3(0.5)}, .mesh = 0}};
    rig.towardsEye = glm::normalize(glm::dvec3(0, 1, 1));
    rig.settings = {.shadows = true, .occlusion = 0, .keyLightDegrees = 0};
    // The light is straight above. A picture 4 high sees the unit square's shadow from 45 degrees.
    const Image picture = rig.draw();
    const double lit = 0.5 * (0.5 + 0.4 * 2 / 3), dark = lit * 0.45;
    const auto isDark = [&](Rgba8 pixel) { return pixel.r < (shownByte(lit) + shownByte(dark)) / 2; };
    CHECK(std::abs(picture(32, 32).r - shownByte(dark)) < 1.5);
    CHECK(double(std::ranges::count_if(picture.pixels(), isDark)) ==
          doctest::Approx(std::pow(kPictureSide / 4.0, 2) * std::sqrt(0.5)).epsilon(0.12));
  }
}

TEST_CASE("a point whose normal faces away is lit as its other side is") {
  Rig rig({.baseColor = {0.5F, 0.5F, 0.5F, 1}, .metallic = 0, .specular = kNoSpecular}, 0.6, 0.5);
  rig.square() = {
      .topology = Topology::Points, .positions = {{0, 0, 0}}, .bounds = {glm::dvec3(0), glm::dvec3(0)}};
  for (const float side : {1.0F, -1.0F}) {
    rig.square().normals = {side * glm::vec3(0, 0.6F, 0.8F)};
    CHECK(rig.errorFrom(0.5 * (0.6 + 0.5 * 0.6 * 2 / 3)) < 1);
  }
}

TEST_CASE("lights that would white a model out are dimmed, alike at all times, unless an exposure is given") {
  Rig rig({.baseColor = {0.5F, 0.5F, 0.5F, 1}, .metallic = 0, .specular = kNoSpecular}, 0.2);
  rig.model.nodes.push_back({.light = 0});
  rig.model.lights = {{.intensity = 683}};
  CHECK(rig.errorFrom(0.5 * 0.2 + 0.6) < 1);

  rig.model.animations = {
      {.channels =
           {{.property = AnimatedProperty::Intensity, .width = 1, .times = {0, 1}, .values = {0, 6830}}},
       .duration = 1}};
  for (const double seconds : {0.25, 1.0}) {
    rig.moment = {.animation = 0, .seconds = seconds};
    CHECK(rig.errorFrom(0.5 * 0.2 + 0.6 * seconds) < 1);
  }
  rig.settings.exposure = 1e-4F;
  CHECK(rig.errorFrom(1e-4 * 0.5 * (0.2 + 6830 / kHalfTurn)) < 1);
}

TEST_CASE("an opaque background that is kept hides the sky, from glass too, and the sky still lights") {
  Rig rig({.baseColor = {0.5F, 0.5F, 0.5F, 1}, .metallic = 0, .specular = kNoSpecular});
  rig.settings = {.background = {0, 0, 0.4F, 1}, .keepsBackground = true};
  CHECK(rig.draw()(0, 0) == Rgba8(0, 0, 102, 255));
  CHECK(rig.errorFrom(0.5 * 0.5) < 1);
  rig.model.materials = {kTintedPane};
  CHECK(rig.middle().r == 0);
}

TEST_CASE("diffuse transmission takes its share from the near side's light and gives the far side's") {
  Rig rig({.baseColor = {0.8F, 0.8F, 0.8F, 1},
           .metallic = 0,
           .specular = kNoSpecular,
           .diffuseTransmission = {.factor = 0.25F, .color = glm::vec3(0.4F)}},
          0.6, 0.5);
  rig.settings.up = {0, 0, 1};
  const double ambient = 0.75 * 0.8 * (0.6 + 0.5 * 2 / 3) + 0.25 * 0.4 * (0.6 - 0.5 * 2 / 3);
  CHECK(rig.errorFrom(ambient) < 1);

  rig.model.lights = {{.intensity = 4}};
  rig.model.nodes.push_back(
      {.transform = {.rotation = glm::angleAxis(kHalfTurn, glm::dvec3(0, 1, 0))}, .light = 0});
  CHECK(rig.errorFrom(ambient + 0.25 * 0.4 * 4 / kHalfTurn) < 1);
  rig.model.materials[0].volume = {
      .thickness = 2, .attenuationDistance = 1, .attenuationColor = glm::vec3(0.5F)};
  CHECK(rig.errorFrom(0.75 * 0.8 * (0.6 + 0.5 * 2 / 3) +
                      0.25 * 0.4 * 0.25 * (0.6 - 0.5 * 2 / 3 + 4 / kHalfTurn)) < 1);
}

TEST_CASE("dispersion bends red and blue as glass of the Abbe number's lower and higher index does") {
  Rig rig({.metallic = 0,
           .roughness = 0,
           .specular = kNoSpecular,
           .transmission = {.factor = 1},
           .volume = {.thickness = 2}},
          0);
  rig.square().normals.assign(4, {0.8F, 0, 0.6F});
  // Behind it, a ramp from black to grey.
  rig.model.materials.push_back({.unlit = true});
  rig.model.meshes.push_back(rig.model.meshes[0]);
  Primitive& ramp = rig.model.meshes[1].primitives[0];
  ramp.material = 1;
  ramp.colors = {glm::vec4(0), glm::vec4(0.7F), glm::vec4(0.7F), glm::vec4(0)};
  rig.model.nodes.push_back({.transform = {.translation = {-0.3, 0, -1}}, .mesh = 1});

  const auto seenWith = [&](float ior, float dispersion) {
    rig.model.materials[0].ior = ior;
    rig.model.materials[0].dispersion = dispersion;
    return rig.middle();
  };
  // An Abbe number of 20 / 10 spreads the index by (1.5 - 1) / 2.
  const Rgba8 spread = seenWith(1.5F, 10);
  CHECK(spread.r > spread.b + 15);
  CHECK(std::abs(spread.r - seenWith(1.375F, 0).r) <= 1);
  CHECK(std::abs(spread.g - seenWith(1.5F, 0).g) <= 1);
  CHECK(std::abs(spread.b - seenWith(1.625F, 0).b) <= 1);
}

}  // namespace rastrum::test
