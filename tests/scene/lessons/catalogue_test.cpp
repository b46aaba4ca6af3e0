#include "assets/assets.h"
#include "tests/scene/lessons/shown.h"

namespace rastrum::test {

TEST_CASE("every lesson has a summary, notes, and a label on each draw") {
  Renderer renderer;
  Framebuffer target({32, 32});
  for (const LessonEntry& entry : lessonCatalogue()) {
    CAPTURE(entry.name);
    CHECK(entry.summary().ends_with('.'));
    CHECK(entry.notes().ends_with('.'));
    const auto lesson = entry.make(renderer.simd());
    lesson->media = knownMedia();
    renderer.render(target, {}, [&](Frame& frame) {
      lesson->record(frame);
      for (const Draw& draw : frame.draws()) CHECK_FALSE(draw.label.empty());
    });
  }
}

TEST_CASE("each switch, at each choice or end of its range, gives the same bytes on every target") {
  for (const LessonEntry& entry : lessonCatalogue()) {
    CAPTURE(entry.name);
    for (const Simd simd : supportedSimd()) {
      Shown one(entry.name, {97, 61}), other(entry.name, {97, 61}, {3, simd});
      for (size_t i = 0; i < one.lesson->switches().size(); ++i) {
        Switch &first = *one.lesson->switches()[i], &second = *other.lesson->switches()[i];
        const int steps = std::max(int(first.choices.size()) - 1, 1);
        for (int step = 0; step <= steps; ++step) {
          first.value = second.value = first.least + (first.most - first.least) * step / steps;
          CHECK(one.after(1.5).image() == other.after(1.5).image());
        }
        first.value = second.value = first.initial;
      }
    }
  }
}

TEST_CASE("a lesson draws into a single pixel") {
  for (const LessonEntry& entry : lessonCatalogue()) CHECK(Shown(entry.name, {1, 1}).image()(0, 0).a == 255);
}

TEST_CASE("a wrong name or value is refused with the right ones") {
  using doctest::Contains;
  Shown shown("culling", {8, 8});
  CHECK_THROWS_WITH(findLesson("cube"), Contains("color-cube, wire-cube"));
  CHECK_THROWS_WITH(shown.with("side=back"), Contains("cull, front, mirror"));
  CHECK_THROWS_WITH(shown.with("cull=both"), Contains("none, back, front"));
  CHECK_THROWS_WITH(shown.with("cull"), Contains("needs a value"));
  CHECK_THROWS_WITH(Shown("points", {8, 8}).with("size=nan"), Contains("not a number"));
  CHECK_THROWS_WITH(Shown("points", {8, 8}).with("size=0"), Contains("between 1 and 200"));
}

TEST_CASE("only a lesson that reads the clock is animated") {
  CHECK(Shown("lit-cube", {8, 8}).lesson->isAnimated());
  CHECK_FALSE(Shown("varyings", {8, 8}).lesson->isAnimated());
}

TEST_CASE("the built-in sky has the same bytes on the slowest target and the fastest") {
  Renderer fastest, slowest({.simd = supportedSimd().back()});
  CHECK((defaultSky(fastest) == defaultSky(slowest)));
}

}  // namespace rastrum::test
