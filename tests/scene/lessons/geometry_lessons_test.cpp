#include "tests/scene/lessons/shown.h"

namespace rastrum::test {

TEST_CASE("points: a point is a square of its size, or a disc, and a click adds one") {
  Shown shown("points");
  constexpr float kPixel = 2.0F / 400;
  CHECK(shown.onScreen(vec2(0.5F + 14 * kPixel)) == kRed);
  CHECK(shown.onScreen({0.5F + 16 * kPixel, 0.5F}) == kBackdrop);
  CHECK(shown.with("round=on").onScreen(vec2(0.5F + 14 * kPixel)) == kBackdrop);
  CHECK(shown.with("size=60").onScreen({0.5F + 28 * kPixel, 0.5F}) == kRed);

  CHECK(shown.onScreen({-0.7F, -0.2F}) == kBackdrop);
  shown.lesson->click({-0.7F, -0.2F});
  CHECK(shown.draw().onScreen({-0.7F, -0.2F}) == kGreen);
}

TEST_CASE("primitives: each mode joins its own vertices, in its last vertex's colour") {
  Shown shown("primitives");
  const auto over = [](const vec3& color) { return mix(kBackdrop, color, 0.8F); };
  const vec2 v0(-0.8F, -0.6F), v1(-0.6F, 0.6F), v2(-0.1F, -0.2F), v3(0.1F, 0.7F), v5(0.8F, 0.4F);
  CHECK(shown.with("mode=points").onScreen((v0 + v1) / 2.0F) == kBackdrop);
  CHECK(shown.with("mode=lines").onScreen((v0 + v1) / 2.0F) == over(kGreen));
  CHECK(shown.onScreen((v1 + v2) / 2.0F) == kBackdrop);
  CHECK(shown.with("mode=line-strip").onScreen((v1 + v2) / 2.0F) == over(kBlue));
  CHECK(shown.onScreen(mix(v5, v0, 0.15F)) == kBackdrop);
  CHECK(shown.with("mode=line-loop").onScreen(mix(v5, v0, 0.15F)) == over(kRed));
  CHECK(shown.with("mode=triangles").onScreen((v0 + v1 + v2) / 3.0F) == over(kBlue));
  CHECK(shown.onScreen((v1 + v2 + v3) / 3.0F) == kBackdrop);
  CHECK(shown.with("mode=triangle-strip").onScreen((v1 + v2 + v3) / 3.0F) == over(kYellow));
  CHECK(shown.with("mode=triangle-fan", "count=4").onScreen({-0.1F, 0.2F}) == over(kYellow));
  CHECK(shown.onScreen({-0.3F, 0.55F}) == kBackdrop);
}

TEST_CASE("varyings: a pixel's colour is its barycentric coordinates") {
  Shown shown("varyings");
  const vec2 place = 0.5F * vec2(0, 0.8F) + 0.3F * vec2(-0.8F, -0.8F) + 0.2F * vec2(0.8F, -0.8F);
  CHECK(shown.onScreen(place) == vec3(0.5F, 0.3F, 0.2F));
  CHECK(shown.with("show=flat").onScreen(place) == vec3(0, 0, 1));
  CHECK(shown.with("show=position").onScreen(place) == vec3(place * 0.5F + 0.5F, 0));
}

TEST_CASE("transforms: the steps act on the triangle's centre in the order named") {
  Shown shown("transforms", {1000, 1000});
  shown.with("angle=90", "stretch=2", "x=0.3", "y=0.1");
  const vec3 middle = (kRed + kGreen + kBlue) / 3.0F;
  constexpr float kCentre = -0.1F / 3;
  CHECK(shown.with("order=srt").onScreen({-2 * kCentre + 0.3F, 0.1F}) == middle);
  CHECK(shown.with("order=trs").onScreen({-(kCentre + 0.1F), 2 * 0.3F}) == middle);
  CHECK(shown.with("order=rts").onScreen({-kCentre + 0.3F, 2 * 0.1F}) == middle);
}

TEST_CASE("camera: the keys move the eye, and only what is between near and far is seen") {
  Shown shown("camera");
  // Along the line of sight, the blue triangle is 1.61 away and the yellow one 1.93.
  CHECK(shown.at({0, 0, 0}) == kBlue);
  CHECK(shown.with("near=1.7").at({0, 0, 0}) == kYellow);
  CHECK(shown.with("far=1.8").at({0, 0, 0}) == kBackdrop);
  CHECK(shown.with("projection=orthographic").lesson->view()->isOrthographic());

  CHECK(shown.lesson->press("Right"));
  CHECK(distance(shown.with("back=0").lesson->view()->eye(), glm::dvec3(0.21, 0.25, 0.25)) < 1e-6);
}

TEST_CASE("color-cube: shared corners blend, own corners do not, and careless winding shows under culling") {
  Shown shown("color-cube");
  // Half of the yellow corner, and a quarter each of two white ones.
  CHECK(shown.at({-0.25F, -0.25F, 0.5F}) == vec3(1, 1, 0.5F));
  const Image whole = shown.image();
  CHECK(shown.with("cull=on").image() == whole);
  CHECK(shown.with("careless-winding=on").at({-0.5F, 0.3F, -0.3F}) == kBackdrop);

  CHECK(shown.with("vertices=24").at({0.2F, 0.3F, 0.5F}) == vec3(0.98F, 0.86F, 0.078F));
  CHECK(shown.at({-0.5F, 0.3F, -0.3F}) == vec3(0.45F, 0.82F, 0.24F));
}

TEST_CASE("wire-cube: every mode draws all twelve edges and no diagonal") {
  Shown shown("wire-cube");
  for (const char* mode : {"mode=lines", "mode=line-strip", "mode=line-loop"}) {
    shown.with(mode);
    for (int edge = 0; edge < 12; ++edge) {
      vec3 middle(0);
      middle[(edge + 1) % 3] = edge / 3 % 2 ? 0.5F : -0.5F;
      middle[(edge + 2) % 3] = edge / 6 ? 0.5F : -0.5F;
      CHECK_FALSE(shown.at(middle) == kBackdrop);
    }
    CHECK(shown.at({-0.5F, 0, 0.5F}) == vec3(1, 1, 0.5F));
    CHECK(shown.at({0, 0, 0.5F}) == kBackdrop);
  }
}

TEST_CASE("culling: a face is a front when its winding, after any mirror, is the one named") {
  Shown shown("culling");
  const vec3 face(0, 0, 0.7F);
  CHECK(shown.at(face) == kBlue * 0.8F);
  CHECK(shown.with("mirror=on").at(face) == kRed * 0.8F);
  CHECK(shown.with("front=cw", "cull=back").at(face) == kBlue * 0.8F);
  CHECK_FALSE(shown.with("cull=front").at(face) == kBlue * 0.8F);
}

TEST_CASE("clipping: the near plane opens the cube and the far plane ends the floor") {
  Shown shown("clipping");
  const vec3 onCube(0.1F, 0, 0.89F), onFloor(2.5F, -1, -3.5F);  // 3.1 and 7.6 in front of the eye.
  CHECK(shown.at(onCube) == litAs(kRed, normalize(vec3(1, 0, -1))));
  CHECK(shown.with("near=1").at(onCube) == litAs(kYellow, normalize(vec3(1, 0, 1))));
  CHECK(shown.at(onFloor) == vec3(0.25F));
  CHECK(shown.with("far=7").at(onFloor) == kBackdrop);
  CHECK(shown.with("far=14", "limit=scissor").at(onFloor) == kBackdrop);
}

TEST_CASE("arm: a bent elbow carries the palm and both fingers with it") {
  Shown shown("arm");
  shown.with("elbow=-90", "fingers=0");
  const vec3 front(0, 0, 1);
  CHECK(shown.at({1.5F, 4, 0.55F}) == litAs(kYellow, front));
  CHECK(shown.at({3.25F, 4.8F, 0.4F}) == litAs(kRed, front));
  for (const float height : {3.3F, 4.7F}) CHECK(shown.at({4.3F, height, 0.25F}) == litAs(kWhite, front));
  CHECK(shown.with("shoulder=180").at({-1.5F, 4, 0.55F}) == litAs(kYellow, front));
  CHECK(shown.with("joints=one").at({-4.3F, 4.2F, 0.25F}) == kBackdrop);
}

TEST_CASE("instancing: each copy has its own place, height and colour, in one draw or in many") {
  Shown shown("instancing");
  const vec3 up(0, 1, 0);
  // The fifth cube is 2 from the centre, after four turns of 137.5 degrees.
  const float angle = glm::radians(4 * 137.5F);
  const vec3 top(2 * std::cos(angle), std::sin(1.0F) + 0.5F, -2 * std::sin(angle));
  CHECK(shown.with("count=5", "divisor=5").at(top) == litAs(kRed, up));
  CHECK(shown.with("divisor=2").at(top) == litAs(kBlue, up));
  const Image inOne = shown.with("count=300").after(1).image();
  CHECK((shown.with("draws=many").image() == inOne));
}

}  // namespace rastrum::test
