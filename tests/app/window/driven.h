#pragma once

#include <SDL.h>

#include "app/window/viewer.h"
#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {

// A viewer on SDL's dummy driver, and a hand to work it with.
struct Driven {
  static constexpr glm::ivec2 kSize{800, 600};

  std::optional<Viewer> viewer;
  ModelFolder folder;

  void open(SubjectOptions subject, bool watch = false) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    subject.settings.shading = Shading::Lambert;
    viewer.emplace(PictureOptions{.subject = subject, .size = kSize, .samples = 1}, watch);
    settle();
  }
  ViewerState& state() { return viewer->state(); }
  glm::dvec3 eye() { return state().subject->view()->eye(); }
  size_t corners() { return cornersOf(state().model()->model()).size(); }

  void settle() {
    for (int turn = 0; turn < 4 || state().loader.isBusy(); ++turn) viewer->update();
    for (int turn = 0; turn < 4; ++turn) viewer->update();
  }
  void send(SDL_Event event) {
    SDL_PushEvent(&event);
    settle();
  }
  void key(SDL_Keycode code, Uint32 type) {
    send({.key = {.type = type, .keysym = {.scancode = SDL_GetScancodeFromKey(code), .sym = code}}});
  }
  void press(SDL_Keycode code) {
    key(code, SDL_KEYDOWN);
    key(code, SDL_KEYUP);
  }
  void drag(glm::ivec2 from, glm::ivec2 to, Uint8 button = SDL_BUTTON_LEFT) {
    send(
        {.button = {
             .type = SDL_MOUSEBUTTONDOWN, .button = button, .state = SDL_PRESSED, .x = from.x, .y = from.y}});
    send({.button = {
              .type = SDL_MOUSEBUTTONUP, .button = button, .state = SDL_RELEASED, .x = to.x, .y = to.y}});
  }
  void drop(const std::filesystem::path& file) {
    send({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(file.c_str())}});
  }
};

}  // namespace rastrum::test
