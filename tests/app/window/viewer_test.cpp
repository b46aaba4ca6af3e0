#include "app/window/viewer.h"

#include <SDL.h>

#include "scene/image_file.h"
#include "tests/app/window/driven.h"

namespace rastrum::test {
namespace {

constexpr const char* kOneTriangle = "v -1 -1 0\nv 1 -1 0\nv 0 1 1\nf 1 2 3\n";
constexpr const char* kTwoTriangles = "v -1 -1 0\nv 1 -1 0\nv 0 1 1\nv 2 1 1\nf 1 2 3\nf 2 4 3\n";

}  // namespace

TEST_CASE_FIXTURE(Driven, "the window sleeps unless something moves") {
  open({.lesson = "lit-cube"});
  CHECK(viewer->secondsUntilWork().has_value());
  press(SDLK_SPACE);
  CHECK_FALSE(viewer->secondsUntilWork().has_value());
}

TEST_CASE_FIXTURE(Driven, "a click adds a point under the cursor, unless it is on the panel") {
  open({.lesson = "points"});
  const Image before = viewer->screen();
  const int edge = state().panelWidth;
  drag({edge - 5, 500}, {edge - 5, 500});
  CHECK((viewer->screen()(edge, 500) == before(edge, 500)));
  drag({400, 100}, {400, 100});
  for (const int step : {-13, 13}) CHECK((viewer->screen()(400 + step, 100 + step) == Rgba8(255)));
  CHECK((viewer->screen()(418, 100) == before(418, 100)));
}

TEST_CASE_FIXTURE(Driven, "keys reach a lesson's sliders, and Page Down opens the next lesson") {
  open({.lesson = "arm"});
  press(SDLK_RIGHT);
  CHECK(state().lesson()->lesson().switches()[1]->text() == "3");
  press(SDLK_PAGEDOWN);
  CHECK(state().subject->name() == "textures");
}

TEST_CASE_FIXTURE(Driven, "every lesson, with its panel and source, can be shown") {
  open({.lesson = "points"});
  press(SDLK_F2);
  for (const LessonEntry& entry : lessonCatalogue()) {
    CHECK(state().subject->name() == entry.name);
    const Image before = viewer->screen();
    press(SDLK_PAGEDOWN);
    CHECK_FALSE(viewer->screen() == before);
  }
}

TEST_CASE_FIXTURE(Driven, "drawing only what changed in the panel gives the same screen as drawing it all") {
  open({.lesson = "arm"});
  for (int y = 0; y < 400; y += 23) {
    send({.motion = {.type = SDL_MOUSEMOTION, .x = 60, .y = y}});
    press(SDLK_UP);
    const Image patched = viewer->screen();
    send({.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_EXPOSED}});
    CHECK(viewer->screen() == patched);
  }
}

TEST_CASE_FIXTURE(Driven, "the mouse and keys move the camera, and Enter puts it back") {
  open({.model = folder.write("a.obj", kOneTriangle)});
  const Camera first = state().model()->camera();
  drag({500, 300}, {560, 300});
  CHECK(glm::dot(eye() - first.eye(), first.axes[0]) < 0);
  CHECK(glm::distance(eye(), first.target) == doctest::Approx(first.distance));

  press(SDLK_3);
  CHECK(isNear(state().subject->view()->backward(), {1, 0, 0}));
  const glm::dvec3 atRight = eye();
  press(SDLK_w);
  CHECK(isNear(glm::normalize(eye() - atRight), {-1, 0, 0}));

  press(SDLK_RETURN);
  CHECK(isNear(eye(), first.eye()));
  send({.wheel = {.type = SDL_MOUSEWHEEL, .y = 1, .preciseY = 1}});
  CHECK(glm::distance(eye(), first.target) < first.distance);
}

TEST_CASE_FIXTURE(Driven, "a dropped file opens, and one that fails leaves the model that was there") {
  open({.lesson = "points"});
  drop(folder.write("a.obj", kOneTriangle));
  CHECK(state().subject->name() == "a.obj");
  drop(folder.write("b.glb", "not a model"));
  CHECK(state().subject->name() == "a.obj");
  CHECK_SAYS(state().message, "b.glb");
}

TEST_CASE_FIXTURE(Driven, "a first load that fails ends the viewer with its error") {
  CHECK_SAYS(errorOf([&] { open({.model = folder / "missing.obj"}); }), "missing.obj");
}

TEST_CASE_FIXTURE(Driven, "a watched file is reloaded, and the camera stays") {
  open({.model = folder.write("a.obj", kOneTriangle)}, true);
  const glm::dvec3 before = eye();
  folder.write("a.obj", kTwoTriangles);
  for (int turn = 0; turn < 1000 && corners() == 3; ++turn) {
    SDL_Delay(10);
    settle();
  }
  CHECK(corners() == 6);
  CHECK(isNear(eye(), before));
}

TEST_CASE_FIXTURE(Driven, "watching follows a material library too") {
  folder.write("a.mtl", "newmtl m\nKd 1 0 0\n");
  open({.model = folder.write("a.obj", std::string("mtllib a.mtl\nusemtl m\n") + kOneTriangle)}, true);
  const auto green = [&] { return viewer->screen()((kSize.x + state().panelWidth) / 2, kSize.y / 2).g; };
  REQUIRE(green() == 0);
  folder.write("a.mtl", "newmtl m\nKd 0 1.0 0\n");
  for (int turn = 0; turn < 1000 && green() == 0; ++turn) {
    SDL_Delay(10);
    settle();
  }
  CHECK(green() > 0);
}

TEST_CASE_FIXTURE(Driven, "a widget is no longer lit once the mouse has left the window") {
  open({.lesson = "points"});
  const auto inList = [&] { return viewer->screen()(state().panelWidth / 2, 12); };
  const Rgba8 unlit = inList();
  send({.motion = {.type = SDL_MOUSEMOTION, .x = 60, .y = 15}});
  CHECK((inList() != unlit));
  send({.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_LEAVE}});
  CHECK((inList() == unlit));
}

TEST_CASE_FIXTURE(Driven, "a name is shown past a ##") {
  const auto listFor = [&](const char* name) {
    open({.model = folder.write(name, kOneTriangle)});
    const Rgba8* row = &viewer->screen()(0, 20);
    return std::vector(row, row + state().panelWidth);
  };
  const auto first = listFor("a##b.obj");
  CHECK((first != listFor("a##wide.obj")));
}

TEST_CASE_FIXTURE(Driven, "letters past Latin-1 are loaded as they are needed, and the window then sleeps") {
  const auto listFor = [&](const char* name) {
    open({.model = folder.write(name, kOneTriangle)});
    CHECK_FALSE(viewer->secondsUntilWork().has_value());
    const Rgba8* row = &viewer->screen()(0, 20);
    return std::vector(row, row + state().panelWidth);
  };
  // The first letters are Latin, Cyrillic and Cyrillic. DejaVu draws the first two alike.
  const auto latin = listFor("O.obj");
  CHECK((latin == listFor("\u041e.obj")));
  CHECK((latin != listFor("\u0416.obj")));
  CHECK((latin != listFor("\u6a21\u578b.obj")));
}

TEST_CASE("text grows with a screen's density, but not with a size that cannot be true") {
  CHECK(textScaleFor(96, 1080) == 1);
  CHECK(textScaleFor(0, 2160) == 1);
  CHECK(textScaleFor(192, 2160) == 2);
  CHECK(textScaleFor(288, 2160) == 3);
  CHECK(textScaleFor(217, 768) == 1);  // A projector that gives its shape, 16 by 9, as centimetres.
}

TEST_CASE_FIXTURE(Driven, "F12 saves the picture without the panel") {
  open({.lesson = "varyings"});
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(folder / "");
  press(SDLK_F12);
  std::filesystem::current_path(before);
  CHECK(loadImage(folder / "rastrum.png").width() == kSize.x - state().panelWidth);
}

TEST_CASE_FIXTURE(Driven, "every lesson can be stepped through, and the window then sleeps") {
  open({.lesson = "points"});
  for (const LessonEntry& entry : lessonCatalogue()) {
    CAPTURE(entry.name);
    press(SDLK_i);
    for (const inspector::Stage* stage : inspector::kStages) {
      press(SDLK_RIGHTBRACKET);
      REQUIRE(state().inspection->stage() == stage);
      CHECK(state().inspection->findings().page.counts.size() >= 2);
    }
    CHECK_FALSE(viewer->secondsUntilWork().has_value());
    press(SDLK_ESCAPE);
    CHECK_FALSE(state().wantsToQuit);
    press(SDLK_PAGEDOWN);
  }
}

TEST_CASE_FIXTURE(Driven,
                  "in the inspector, a click picks the pixel under the cursor and arrows step on from it") {
  open({.lesson = "blending"});
  press(SDLK_i);
  const auto& found = state().inspection->findings();
  const int edge = state().panelWidth;
  drag({edge + 190, 310}, {edge + 190, 310});
  CHECK((found.followed.pixel == glm::ivec2(190, 310)));
  CHECK((found.color == viewer->screen()(edge + 190, 310)));
  CHECK(found.followed.draw == 3);  // The front pane.
  press(SDLK_DOWN);
  CHECK(found.followed.draw == 2);
  for (int step = 0; step < 2; ++step) press(SDLK_RIGHT);  // A pane has two triangles.
  CHECK(found.followed.draw == 3);
}

TEST_CASE_FIXTURE(Driven, "each overlay and each broken setting changes the picture") {
  open({.seconds = 6, .lesson = "reflection"});
  press(SDLK_i);
  press(SDLK_TAB);
  const Image plain = viewer->screen();
  for (size_t overlay = 1; overlay <= inspector::frameOverlays().size(); ++overlay) {
    press(SDLK_o);
    CHECK((viewer->screen() == plain) == (overlay == inspector::frameOverlays().size()));
  }
  using inspector::Breaks;
  for (const Breaks& breaks :
       {Breaks{.depthCompare = Compare::Always}, Breaks{.cull = Cull::Front}, Breaks{.flipsWinding = true},
        Breaks{.isAffine = true}, Breaks{.ignoresMips = true}, Breaks{}}) {
    state().inspection->settings.breaks = breaks;
    settle();
    CHECK((viewer->screen() == plain) == (breaks == Breaks{}));
  }
}

TEST_CASE_FIXTURE(Driven, "an override says why when it changes nothing, and only then") {
  open({.lesson = "varyings"});
  press(SDLK_i);
  const auto said = [&](const inspector::Breaks& breaks) {
    state().inspection->settings.breaks = breaks;
    settle();
    return fmt::to_string(fmt::join(state().inspection->findings().idleOverrides, "\n"));
  };
  CHECK_SAYS(said({.depthCompare = Compare::Less}), "already compares");
  CHECK_SAYS(said({.cull = Cull::Back}), "no back faces");
  CHECK_SAYS(said({.flipsWinding = true}), "nothing is culled");
  CHECK(said({.cull = Cull::Back, .flipsWinding = true}).find("winding") == std::string::npos);
  CHECK_SAYS(said({.isAffine = true}), "w does not");
  CHECK_SAYS(said({.ignoresMips = true}), "no texture");
  CHECK(said({.cull = Cull::Front}).empty());
  CHECK(said({.dropsSamples = true}).empty());
  CHECK_SAYS(said({.cull = Cull::Front, .dropsSamples = true}), "only edges");
}

TEST_CASE("what rounding leaves of zero is shown as 0, and a small number as itself") {
  CHECK(inspector::Row("", inspector::numbers(6e-17)).text() == "0");
  CHECK(inspector::Row("", inspector::numbers(-6e-17, 2e-9)).text() == "       0    2e-09");
}

TEST_CASE_FIXTURE(Driven, "in a stage, the wheel moves the outside camera and leaves the scene's alone") {
  open({.lesson = "lit-cube"});
  for (const SDL_Keycode code : {SDLK_i, SDLK_RIGHTBRACKET}) press(code);
  const glm::dvec3 before = eye();
  send({.motion = {.type = SDL_MOUSEMOTION, .x = 700, .y = 300}});
  send({.wheel = {.type = SDL_MOUSEWHEEL, .y = 1, .preciseY = 1}});
  CHECK(state().inspection->settings.viewing.zoom > 1);
  CHECK(isNear(eye(), before));
}

}  // namespace rastrum::test
