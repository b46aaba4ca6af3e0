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

}  // namespace rastrum::test
