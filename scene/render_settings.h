#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <string_view>

#include "scene/sky.h"

namespace rastrum {

// The four after Pbr are the classic ones. They compute on stored values, with one fixed light.
enum class Shading : uint8_t { Pbr, Unlit, Lambert, Phong, Mirror };
constexpr std::string_view kShadingNames[] = {"pbr", "unlit", "lambert", "phong", "mirror"};

struct Environment;

// The light of a sky or, without one, of the built-in studio.
std::shared_ptr<const Environment> environmentOf(const Sky* sky, ThreadPool& threads);

// Everything about a model's picture except the model and the camera.
struct RenderSettings {
  Shading shading = Shading::Pbr;

  // Shown behind the model, and lights it. Without one, Pbr uses a built-in studio; Mirror needs one.
  std::shared_ptr<const Sky> sky;
  // The light that Pbr works out from that sky. One from another painter's settings() saves doing so again.
  std::shared_ptr<const Environment> environment;
  // As it will be stored, with straight alpha. An alpha below 1 hides the sky, which still lights.
  glm::vec4 background{0.2F, 0.2F, 0.22F, 1};
  bool keepsBackground = false;  // Under Pbr, it hides the sky even if it is opaque.

  glm::dvec3 up{0, 1, 0};  // The world's axis that points up: it turns the sky and places the ground.
  // Multiplies the light before tone mapping. By default it is 1, and less for punctual lights that are too
  // strong.
  std::optional<float> exposure;
  int anisotropy = 0;    // The most samples for a slanted texture, up to 16. With 0, the shading chooses.
  bool shadows = false;  // From the key light and the lamps, on the model and on a ground plane beneath it.
  bool edges = false;    // Of every triangle.
  int variant = -1;      // In Model::variants, or -1 for none.

  float environmentIntensity = 1;  // Multiplies the light of the sky or the studio.
  double environmentDegrees = 0;   // Turns it about `up`, as a camera's azimuth turns.
  float occlusion = 1;             // The strength of Pbr's ambient occlusion; 0 turns it off.
  float keyLightDegrees = 8;       // How wide it is, and so how fast its shadows soften.

  bool antialiasesShading = true;  // Under Pbr: highlights, and with 4 samples the edges of cut-outs.
  int supersample = 1;             // Each pixel is the mean of this many squared.
  std::optional<float> pointSize;  // In pixels. Without it, Pbr suits each cloud's density.

  bool outlines = false;     // Only those edges that are creases, borders or silhouettes.
  float creaseDegrees = 30;  // The least angle between the normals of two faces that makes a crease.
  glm::vec4 edgeColor{0.04F, 0.04F, 0.05F, 0.7F};  // Of both kinds. As it will be stored.

  bool operator==(const RenderSettings&) const = default;

  // What the bytes of the picture stand for. Pbr blends, and takes the mean of samples, in linear light.
  Format colorFormat() const { return shading == Shading::Pbr ? Format::Srgb8Alpha8 : Format::Rgba8; }
  // The background as the shaders would return it: in that format's terms, with premultiplied alpha.
  glm::vec4 premultipliedBackground() const;

  bool showsSky() const { return sky && background.a >= 1 && !(keepsBackground && shading == Shading::Pbr); }
};

}  // namespace rastrum
