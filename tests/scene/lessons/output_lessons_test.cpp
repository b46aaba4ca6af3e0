#include "tests/scene/lessons/shown.h"

namespace rastrum::test {

TEST_CASE("depth: the compare function picks among three triangles, and an offset ends a fight") {
  Shown shown("depth", {640, 360});
  const vec3 inAllThree(-1.02F, -0.3F, 0);
  CHECK(shown.at(inAllThree) == kBlue);
  CHECK(shown.with("test=off").at(inAllThree) == kGreen);
  CHECK(shown.with("test=on", "compare=greater").at(inAllThree) == kBackdrop);
  CHECK(shown.with("clear=0").at(inAllThree) == kGreen);

  const auto redOf400 = [&] {
    int red = 0;
    for (int y = 0; y < 20; ++y)
      for (int x = 0; x < 20; ++x) red += shown.at({1.5F + 0.01F * float(x), -0.01F * float(y), 0}) == kRed;
    return red;
  };
  shown.with("clear=1", "compare=less");
  CHECK(redOf400() < 400);
  shown.with("offset=on");
  CHECK(redOf400() == 400);
}

TEST_CASE("blending: each mode follows its equation, and only alpha depends on the order") {
  Shown shown("blending");
  const vec3 inAllThree(0, 0.3F, 0), redOverWhite(-1.5F, -0.3F, -0.5F);
  const auto layers = [](const vec3& a, const vec3& b, const vec3& c) {
    return mix(mix(mix(kBackdrop, a, 0.6F), b, 0.6F), c, 0.6F);
  };
  CHECK(shown.at(inAllThree) == layers(kRed, kGreen, kBlue));
  CHECK(shown.with("order=front-to-back").at(inAllThree) == layers(kBlue, kGreen, kRed));
  CHECK(shown.with("depth-write=on").at(inAllThree) == mix(kBackdrop, kBlue, 0.6F));

  shown.with("depth-write=off", "opacity=0.3");
  CHECK(shown.with("mode=add").at(inAllThree) == kBackdrop + 0.3F * (kRed + kGreen + kBlue));
  CHECK(shown.with("mode=max").at(inAllThree) == max(kRed, max(kGreen, kBlue)));
  CHECK(shown.with("mode=multiply").at(inAllThree) == kBackdrop * kRed * kGreen * kBlue);
  CHECK(shown.with("mode=subtract").at(redOverWhite) == 1.0F - 0.3F * kRed);
}

TEST_CASE("multisampling: a pixel's colour is the share of its samples that are inside the triangle") {
  Shown shown("multisampling", {800, 400});
  shown.with("guides=off", "pixels=8");
  const auto isInside = [](vec2 pixel) {
    const vec2 corners[] = {{-0.8F, -0.45F}, {0.85F, -0.25F}, {-0.2F, 0.85F}};
    for (int i = 0; i < 3; ++i) {
      const vec2 edge = corners[(i + 1) % 3] - corners[i], to = pixel / 4.0F - 1.0F - corners[i];
      if (edge.x * to.y < edge.y * to.x) return 0.0F;
    }
    return 1.0F;
  };
  for (int y = 0; y < 8; ++y)
    for (int x = 0; x < 8; ++x) {
      const vec2 pixel(x, y), place = ((pixel + 0.5F) / 4.0F - 1.0F) * vec2(0.46F, 0.92F);
      float share = 0;
      for (const vec2 eighths : {vec2(3, 1), vec2(7, 3), vec2(1, 5), vec2(5, 7)})
        share += isInside(pixel + eighths / 8.0F) / 4;
      CHECK(shown.onScreen(place - vec2(0.5F, 0)) == kYellow * isInside(pixel + 0.5F));
      CHECK(shown.onScreen(place + vec2(0.5F, 0)) == kYellow * share);
    }
}

TEST_CASE("stencil: the reflection shows only through the mirror") {
  Shown shown("stencil");
  const vec3 reflected = litAs(kYellow, {0, 0, 1}), glass(0.25F, 0.35F, 0.45F);
  const vec3 behindGlass(0, -0.4F, 0.5F), pastItsEdge(0, -1.1F, 0.5F);
  CHECK(shown.at(behindGlass) == mix(glass, reflected, 0.55F));
  CHECK(shown.at(pastItsEdge) == kBackdrop);
  CHECK(shown.with("test=off").at(pastItsEdge) == reflected);
}

TEST_CASE("gamma: half of white's light is stored as a half to the power 1 / 2.2") {
  Shown shown("gamma", {800, 400});
  const auto on = [&](int side, vec2 place) {
    return shown.onScreen({(place.x + 2 * side - 1) / 2, place.y});
  };
  const float half = std::pow(0.5F, 1 / 2.2F);
  CHECK(on(0, {0.4F, -0.75F}) == vec3(0.5F));
  CHECK(on(1, {0.4F, -0.75F}) == vec3(half));
  CHECK(on(0, {0, -0.4F}) == vec3(0.5F, 0.5F, 0));
  CHECK(on(1, {0, -0.4F}) == vec3(half, half, 0));
  CHECK(shown.image()(520, 350).r + shown.image()(520, 351).r == 255);  // The stripes.

  // The ball's middle faces the eye, and has a cosine of 0.64.
  CHECK(on(0, {0, 0.4F}) == kRed * 0.64F);
  CHECK(on(1, {0, 0.4F}) == kRed * std::pow(0.64F, 1 / 2.2F));
  shown.with("decode=off");
  CHECK(on(1, {0, 0.4F}) == pow(kRed * 0.64F, vec3(1 / 2.2F)));
}

TEST_CASE("post-processing: each effect is its formula of the scene's pixels") {
  Shown shown("post-processing", {96, 64});
  const Image scene = shown.with("split=1").image();
  shown.with("split=0");
  const auto checkAll = [&](const char* effect, const auto& formula) {
    CAPTURE(effect);
    const Image& image = shown.with(effect).image();
    int wrong = 0;
    for (int y = 0; y < 64; ++y)
      for (int x = 0; x < 96; ++x) {
        const auto at = [&](int right, int down) {
          return vec3(scene(std::clamp(x + right, 0, 95), std::clamp(y + down, 0, 63))) / 255.0F;
        };
        const vec3 sides = at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1),
                   corners = at(-1, -1) + at(1, -1) + at(-1, 1) + at(1, 1);
        wrong += Color{vec3(image(x, y)) / 255.0F} == formula(at(0, 0), sides, corners) ? 0 : 1;
      }
    CHECK(wrong == 0);
  };
  checkAll("effect=invert", [](vec3 middle, vec3, vec3) { return 1.0F - middle; });
  checkAll("effect=grey",
           [](vec3 c, vec3, vec3) { return vec3(0.2126F * c.r + 0.7152F * c.g + 0.0722F * c.b); });
  checkAll("effect=blur", [](vec3 middle, vec3 sides, vec3 corners) {
    return middle / 4.0F + sides / 8.0F + corners / 16.0F;
  });
  checkAll("effect=sharpen", [](vec3 middle, vec3 sides, vec3) { return 5.0F * middle - sides; });
  checkAll("effect=edges",
           [](vec3 middle, vec3 sides, vec3 corners) { return abs(8.0F * middle - sides - corners); });
}

}  // namespace rastrum::test
