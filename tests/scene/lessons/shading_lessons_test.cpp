#include <glm/ext/matrix_transform.hpp>
#include <numbers>

#include "tests/scene/lessons/shown.h"

namespace rastrum::test {

TEST_CASE("lit-cube: a face gets the ambient light plus the cosine's share of the other") {
  Shown shown("lit-cube");
  const vec3 ambient(0.6F), color(0.5F, 0.5F, 0.75F), toLight(0.85F, 0.8F, 0.75F);
  const vec3 front = ambient + color * normalize(toLight).z;
  CHECK(shown.onScreen({0, 0}) == front);
  CHECK(shown.with("normal-w=1").onScreen({0, 0}) == front);
  CHECK(shown.with("inverse-transpose=off").onScreen({0, 0}) == ambient);
  CHECK(shown.with("normal-w=0", "normalize-light=off").onScreen({0, 0}) == ambient + color * toLight.z);
  // Half a turn about (1, 0, 1) takes 7.2 s, and brings another face to the same place.
  CHECK(shown.with("normalize-light=on").after(7.2).onScreen({0, 0}) == front);
}

TEST_CASE("lighting: brightness follows the cosine to the light, with normals from the normal matrix") {
  Shown shown("lighting", {1000, 1000});
  const vec3 lamp(0.8F, 1, 1.6F), onWall(-1.8F, 1, -1);
  CHECK(shown.at(onWall) == vec3(0.2F + 0.8F * normalize(lamp - onWall).z));
  const auto atCorner = [&](float side) {
    return 0.2F + 0.8F * normalize(lamp - vec3(side * vec2(3.6F, 2.2F), -1)).z;
  };
  CHECK(shown.with("per=vertex").at({1.8F, 1.1F, -1}) == vec3(0.75F * atCorner(1) + 0.25F * atCorner(-1)));
  CHECK(shown.with("light=directional", "per=fragment").at(onWall) == vec3(0.2F + 0.8F * normalize(lamp).z));

  const vec3 round(0, std::cos(glm::radians(72.0F)), std::sin(glm::radians(72.0F))), squash(1, 0.5F, 1);
  const auto litBy = [&](const vec3& normal) {
    return kRed * (0.2F + 0.8F * dot(normalize(normal), normalize(lamp)));
  };
  CHECK(shown.with("height=0.5").at(round * squash) == litBy(round / squash));
  CHECK(shown.with("normal-matrix=off").at(round * squash) == litBy(round * squash));
}

TEST_CASE("textures: flipping, wrapping, masking and the mip level follow the coordinates") {
  Shown shown("textures");
  CHECK(shown.at({-0.5F, 0.5F, 0}) == kTopLeft);
  CHECK(shown.with("second-texture=on").at({-0.9F, 0.9F, 0}) == vec3(0));
  CHECK(shown.with("second-texture=off", "flip-y=off").at({-0.5F, 0.5F, 0}) == kBottomLeft);

  // Here u is 1.25 and then 1.75, and v is 0.75.
  shown.with("flip-y=on", "repeat=4");
  const vec3 first(0.375F, 0.125F, 0), second(0.625F, 0.125F, 0);
  CHECK(shown.at(first) == kTopLeft);
  CHECK(shown.with("wrap=clamp").at(second) == kTopRight);
  CHECK(shown.with("wrap=mirror").at(first) == kTopRight);
  CHECK(shown.at(second) == kTopLeft);

  // The square is 333 pixels wide, so 5.2 repeats of 256 texels put four in a pixel: level 2.
  CHECK(shown.with("tinted-levels=on", "repeat=5.2").at({0, 0, 0}) == kBlue);
  CHECK(shown.with("mip=none").at({0, 0, 0}) == kRed);
}

TEST_CASE("textured-cube: w picks the colour, each formula mixes it, and each warp moves the face") {
  Shown shown("textured-cube");
  const vec3 onFront(0.25F, 0.25F, 0.5F), texel = kTopRight;
  CHECK(shown.at(onFront) == mix(kRed, texel, 0.8F));
  CHECK(shown.with("combine=color").at({0.5F, 0, 0}) == kViolet);
  CHECK(shown.with("combine=multiply").at(onFront) == kRed * texel);
  CHECK(shown.with("combine=brighten").at(onFront) == kRed * texel * 1.5F);
  CHECK(shown.with("combine=add").at(onFront) == kRed + texel);
  CHECK(shown.with("combine=texture").at(onFront) == texel);

  // The face's centre is on the diagonal between two corners, which here move equally far.
  const float wave = 0.5F * std::cos(0.5F);
  for (const auto& [warp, push] :
       {std::pair{"warp=pulse", 0.2F}, {"warp=wave", wave}, {"warp=ripple", wave}}) {
    CHECK(shown.with(warp).at({-0.04F, 0.04F, 0.5F + push}) == kTopLeft);
    CHECK(shown.at({0.04F, -0.04F, 0.5F + push}) == kBottomRight);
  }
}

TEST_CASE(
    "perspective: the texture's centre is at the square's centre, or if affine halfway along the diagonal") {
  Shown shown("perspective", {1600, 800});
  const auto corner = [](float side) {
    const float tilt = glm::radians(55.0F);
    return vec2(side, side * std::cos(tilt)) /
           ((2.4F + side * std::sin(tilt)) * std::tan(glm::radians(36.0F)));
  };
  const vec2 centres[] = {{0, 0}, (corner(-1) + corner(1)) / 2.0F};
  for (int half = 0; half < 2; ++half) {
    const auto near = [&](vec2 step) {
      const vec2 place = centres[half] + step;
      return shown.onScreen({place.x / 2 + float(half) - 0.5F, place.y});
    };
    CHECK(near(corner(1) * 0.15F) == kTopRight);
    CHECK(near(corner(-1) * 0.1F) == kBottomLeft);
  }
}

TEST_CASE("skybox: each direction shows its cube face, the right way round") {
  Shown shown("skybox");
  constexpr double kQuarterTurn = 5 * std::numbers::pi;
  const Face inTurn[] = {kNegX, kPosZ, kPosX, kNegZ};
  for (int quarter = 0; quarter < 4; ++quarter) {
    shown.after(quarter * kQuarterTurn);
    CHECK(shown.onScreen({-0.5F, 0}) == skyColor(inTurn[quarter], false));
    CHECK(shown.onScreen({0.5F, 0}) == skyColor(inTurn[quarter], true));
  }
  CHECK(shown.after(0).with("lookup=plain").onScreen({-0.5F, 0}) == skyColor(kNegX, true));
  CHECK(shown.with("lookup=zyx").onScreen({-0.5F, 0}) == skyColor(kNegZ, false));
  CHECK(shown.with("compare=less").onScreen({0, 0}) == kBackdrop);
}

TEST_CASE("reflection: the cube shows the sky behind the eye, left and right exchanged") {
  Shown shown("reflection");
  CHECK(shown.onScreen({-0.9F, 0}) == skyColor(kNegX, false));
  CHECK(shown.onScreen({-0.3F, 0}) == skyColor(kPosX, true));
  CHECK(shown.onScreen({0.3F, 0}) == skyColor(kPosX, false));
  CHECK(shown.with("sky-zyx=on").onScreen({-0.9F, 0}) == skyColor(kNegZ, false));
  CHECK(shown.onScreen({0.3F, 0}) == skyColor(kPosX, false));
}

TEST_CASE("shadow-map: the floor is dark where the cube is between it and the light") {
  Shown shown("shadow-map");
  const vec3 toLight(-0.48F, 0.8F, 0.36F), cube(0, 1.3F, 0);
  CHECK(shown.at(cube - toLight * (cube.y / toLight.y)) == vec3(0.3F));
  CHECK(shown.at({-1, 0, 2}) == vec3(0.3F + 0.7F * toLight.y));
  // The light sees from 4 units before the origin to 4 behind. Its middle ray meets the cube at x = -0.5.
  CHECK(shown.with("from=light", "bias=0").onScreen({0, 0}) == vec3((4 + 0.5F / toLight.x) / 8));
}

TEST_CASE("specular: the highlight is a power of the cosine that each model takes") {
  Shown shown("specular", {600, 600});
  const vec3 place(1.5F, -1, 1), up(0, 1, 0);
  const vec3 toLight = normalize(vec3(3, 1.5F, 0) - place), toEye = normalize(vec3(0, 1.5F, 6) - place);
  const vec3 matte(0.4F * (0.15F + 0.6F * toLight.y));
  const float blinn = normalize(toLight + toEye).y, phong = dot(reflect(-toLight, up), toEye);
  CHECK(shown.with("lamp=90", "shininess=8").at(place) == matte + 0.6F * std::pow(blinn, 8.0F));
  CHECK(shown.with("model=phong").at(place) == matte + 0.6F * std::pow(phong, 8.0F));
  CHECK(shown.with("strength=0").at(place) == matte);
}

TEST_CASE("normal-map: a stud is lit as the cap of a ball, turned with the wall") {
  Shown shown("normal-map", {800, 800});
  const glm::mat3 turn = glm::mat3(glm::rotate(glm::mat4(1), glm::radians(25.0F), vec3(0, 1, 0)));
  // A stud's square is half a unit wide, and this one's centre is at (0.25, 0.25).
  const vec3 onBall(0.36F, 0.48F, 0.8F), place = turn * vec3(0.25F + vec2(onBall) / 4.0F, 0);
  const auto litBy = [&](const vec3& normal) {
    return kYellow * (0.15F + 0.85F * dot(normal, normalize(vec3(1.5F, 0, 1.5F) - place)));
  };
  CHECK(shown.at(place) == litBy(turn * onBall));
  CHECK(shown.with("flip-green=on").at(place) == litBy(turn * (onBall * vec3(1, -1, 1))));
  CHECK(shown.with("flip-green=off", "tangent-space=off").at(place) == litBy(onBall));
  CHECK(shown.with("tangent-space=on", "strength=0").at(place) == litBy(turn[2]));
  CHECK(shown.with("show=map").at(place) == onBall * 0.5F + 0.5F);
}

}  // namespace rastrum::test
