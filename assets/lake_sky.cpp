// The default sky, painted back to front: air, sun and moon, clouds, three ranges of hills, and a lake that
// mirrors them all. Colours are linear light until the last step.
#include "assets/assets.h"
#include "assets/canvas.h"
#include "assets/noise.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN
namespace {

using Color = glm::vec3;

constexpr glm::vec3 kSun(-0.8507F, 0.1300F, 0.5093F), kMoon(0.9494F, 0.2550F, -0.1834F);

struct Ray {
  Vec3 direction;  // Of length 1, and never downwards.
  Vec2 compass;    // Its level part, of length 1.
  Float sunward;   // 1 towards the sun, 0 away from it.
  Float sunGap;    // The distance from the sun's centre, in radians while it is small.
};

Vec3 air(const Ray& ray) {
  const Float warmth = pow<3>(ray.sunward), down = 1 - ray.direction.y;
  const Vec3 horizon = mix(Color(0.62F, 0.36F, 0.40F), Color(1.9F, 0.62F, 0.12F), warmth);
  const Vec3 middle = mix(Color(0.16F, 0.27F, 0.56F), Color(0.30F, 0.40F, 0.56F), warmth);
  const Vec3 clear = mix(mix(Color(0.025F, 0.085F, 0.30F), middle, pow<2>(down)), horizon, pow<7>(down));
  const Float halo = 1 / (1 + 22 * ray.sunGap);
  return clear + Color(9.0F, 4.2F, 1.1F) * (halo * halo);
}

Vec3 sunAndMoon(const Ray& ray) {
  const Vec3 sun = Color(30, 24, 14) * smoothstep(0.026F, 0.019F, ray.sunGap);
  const Vec3 offset = ray.direction - kMoon;
  if (!any(dot(offset, offset) < 0.001F)) return sun;
  const Float seas = smoothstep(0.38F, 0.62F, fractal(Vec2(offset.y, offset.z) * 75, 3));
  return Color(1.3F, 1.2F, 0.95F) * (smoothstep(0.027F, 0.0245F, length(offset)) * (0.5F + 0.5F * seas));
}

Vec3 behindClouds(const Ray& ray, const Vec3& behind) {
  // A dome, not a plane, so that the clouds crowd towards the horizon without shrinking to nothing.
  const Vec2 overhead = Vec2(ray.direction.x, ray.direction.z) / (ray.direction.y + 0.13F);
  const Float visible = smoothstep(0.02F, 0.2F, ray.direction.y),
              glow = 1 / (1 + 7 * ray.sunGap * ray.sunGap);
  const Vec3 lit = mix(Color(1.15F, 0.56F, 0.42F), Color(3.2F, 1.45F, 0.42F), glow);

  const Vec2 combed(overhead.x * 0.5F + overhead.y * 0.35F, overhead.y * 2.2F - overhead.x * 1.3F);
  const Float wisps = smoothstep(0.5F, 0.85F, fractal(combed + 11, 4, 0.6F));
  const Vec3 high = mix(behind, lit, wisps * visible * 0.45F);

  const Vec2 place = overhead * 1.25F + glm::vec2(7.3F, 21.4F);
  const Float clearing =
      0.1F * smoothstep(0.965F, 1.0F, max(dot(ray.direction, kSun), dot(ray.direction, kMoon)));
  const Float thickness = fractal(place, 6, 0.54F) - clearing - 0.52F;
  if (!any(thickness > 0)) return high;
  // A cloud is bright where there is less of it towards the sun.
  const Float towardsSun = fractal(place + glm::vec2(kSun.x, kSun.z) * 0.16F, 4, 0.54F) - clearing - 0.52F;
  const Float light = saturate(0.5F + 5.5F * (thickness - towardsSun) - 2.0F * thickness);
  const Vec3 shaded = mix(Color(0.13F, 0.13F, 0.25F), Color(0.36F, 0.19F, 0.22F), glow);
  return mix(high, mix(shaded, lit, light * light), smoothstep(0, 0.085F, thickness) * visible);
}

// Folding noise at its middle makes sharp crests.
Float crests(const Vec2& start, int octaves) {
  Vec2 point = start;
  Float sum = 0;
  float weight = 0.5F;
  for (int octave = 0; octave < octaves; ++octave, weight *= 0.47F, point = nextOctave(point))
    sum += weight * (1 - abs(2 * noise(point).height - 1));
  return sum;
}

// How much of a pixel lies under a skyline.
Float under(const Ray& ray, const Float& skyline) {
  return saturate((skyline - ray.direction.y) * 600 + 0.5F);
}

Vec3 behindPeaks(const Ray& ray, const Vec3& behind, const Vec3& haze) {
  // The range sinks towards the sun, to leave it in view.
  const Float skyline =
      (0.02F + 0.2F * pow<2>(crests(ray.compass * 2.6F + 3.1F, 6))) * (1 - 0.62F * pow<24>(ray.sunward));
  const Float cover = under(ray, skyline);
  if (!any(cover > 0)) return behind;

  // Gullies run down the slopes, and their walls face the light or turn from it.
  const Float height = ray.direction.y;
  const Vec2 along(-ray.compass.y, ray.compass.x),
      slope = ray.compass * (15 + 13 * height) + along * (5 * skyline);
  const Float rock = crests(slope, 4),
              facing = saturate(0.5F + 9 * (rock - crests(slope + along * 0.09F, 4)));
  const Float snow = smoothstep(0.075F, 0.095F, height + 0.11F * (rock - 0.62F));
  const Vec3 light = Color(0.17F, 0.2F, 0.38F) + Color(1.7F, 0.8F, 0.42F) * (facing * (1 - ray.sunward));
  const Vec3 surface = light * mix(0.12F, 0.9F, snow);
  return mix(behind, mix(surface, haze, 0.2F + 0.55F * saturate(1 - height * 11)), cover);
}

Vec3 behindHills(const Ray& ray, const Vec3& behind, const Vec3& haze) {
  const Float hills = 0.11F * crests(ray.compass * 3.4F + 17.7F, 5) - 0.028F;
  const Vec3 misty =
      mix(Color(0.025F, 0.04F, 0.085F), haze, 0.2F + 0.25F * saturate(1 - ray.direction.y * 25));
  const Vec3 far = mix(behind, misty, under(ray, hills));

  // Each spike of a sawtooth is a fir tree.
  const Float shore = 0.12F * fractal(ray.compass * 2.3F + 40.5F, 2) - 0.058F;
  const Float row = atan(ray.compass.y, ray.compass.x) * (330 / std::numbers::pi_v<float>);
  const Float tree = (0.35F + random(hashOf({floor(row), 1}))) * (1 - abs(2 * fract(row) - 1));
  const Float forest = shore + 0.011F * (tree + 0.4F) * saturate(shore * 250 + 1);
  return mix(far, mix(Color(0.006F, 0.014F, 0.018F), haze, 0.06F), under(ray, forest));
}

Vec3 aboveWater(const Vec3& direction) {
  const Vec2 compass = normalize(Vec2(direction.x + 1e-9F, direction.z));
  const Ray ray{direction, compass, 0.5F + 0.5F * dot(compass, glm::vec2(kSun.x, kSun.z)),
                length(direction - kSun)};
  const Vec3 sky = behindClouds(ray, air(ray) + sunAndMoon(ray));
  if (all(direction.y > 0.22F)) return sky;
  const Vec3 haze = mix(Color(0.2F, 0.19F, 0.34F), Color(1.15F, 0.42F, 0.17F), pow<12>(ray.sunward));
  return behindHills(ray, behindPeaks(ray, sky, haze), haze);
}

// Ripples fade out before they get smaller than a pixel.
Vec3 waterNormal(const Vec3& direction) {
  const Float steepness = max(-direction.y, 0.002F);
  const Vec2 point = Vec2(direction.x * 1.5F + direction.z * 0.5F, direction.z * 0.9F) / steepness;
  const Vec2 slope = noise(point * 0.9F).slope * (0.016F * smoothstep(0.02F, 0.16F, steepness)) +
                     noise(point * 3.1F + 9.5F).slope * (0.016F * smoothstep(0.05F, 0.25F, steepness)) +
                     noise(nextOctave(point) * 4.3F).slope * (0.012F * smoothstep(0.12F, 0.45F, steepness));
  return normalize(Vec3(slope.x, 1, slope.y));
}

Vec3 lake(const Vec3& direction) {
  const Mask wet = direction.y < 0;
  if (!any(wet)) return aboveWater(direction);
  Vec3 mirrored = reflect(direction, waterNormal(direction));
  mirrored.y = abs(mirrored.y);
  const Vec3 seen = aboveWater(select(wet, mirrored, direction));
  // Water mirrors most at a glance. More than real water does from above, or the lake would be black there.
  const Float mirroring = 0.16F + 0.62F * pow<3>(1 + direction.y);
  return select(wet, mix(Color(0.004F, 0.028F, 0.045F), seen, mirroring), seen);
}

struct SkyFace {
  glm::vec3 outward, right, down;

  Vec3 color(const Vec2& place) const {
    const Vec3 light = lake(normalize(outward + right * place.x - down * place.y));
    // Half a step of noise keeps the smooth gradients from showing bands.
    const Float dither = (random(hashOf(floor(place * 2048 + 0.5F))) - 0.5F) / 255;
    const Vec3 exposed = light * (1 + light * 0.6F);
    const Vec3 shown = sqrt(exposed / (exposed + 0.7F));
    return mix(shown, shown * shown * (3 - 2 * shown), 0.3F) + dither;
  }
};

}  // namespace
RASTRUM_WIDE_END

template <>
void paintSkyFace<kSimd>(Frame& frame, int face) {
  const CubeAxes& axes = cubeAxes(face);
  fillFrame(frame, SkyFace{axes.outward, axes.right, axes.down});
}

}  // namespace rastrum
