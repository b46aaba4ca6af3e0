// What the mouse and the keys do.
#pragma once

#include <SDL_events.h>

#include <set>
#include <span>

#include "app/window/display.h"
#include "app/window/viewer_state.h"

namespace rastrum {

struct ControlHelp {
  const char* input;
  const char* effect;
};

std::span<const ControlHelp> controlHelp();

class Controls {
 public:
  Controls(ViewerState& state, const Display& display) : state_(state), display_(display) {}

  void handle(const SDL_Event& event);
  void moveMouse(glm::ivec2 place);

  bool isFlying() const { return !heldKeys_.empty(); }
  // Moves the camera as far as the keys that are down take it in this time.
  void fly(double seconds);

 private:
  void pressKey(const SDL_KeyboardEvent& event);
  // Says whether the key was the inspector's.
  bool pressInspectorKey(const SDL_Keysym& key);
  void pressModelKey(const SDL_Keysym& key, ModelSubject& model);
  void pressLessonKey(const SDL_Keysym& key, LessonSubject& lesson);
  void useButton(const SDL_MouseButtonEvent& event);
  // Null unless a shader reads the mouse. If one does, the picture is drawn again.
  struct Pointer* shaderPointer();
  void click();
  void turnWheel(const SDL_MouseWheelEvent& event);

  ViewerState& state_;
  const Display& display_;

  glm::vec2 mouse_{0};  // In pixels from the top left.
  int dragButton_ = 0;
  float dragLength_ = 0;
  std::set<SDL_Scancode> heldKeys_;
  bool hasFlown_ = false;  // After flying, the old target means nothing, so a drag looks around instead.
};

}  // namespace rastrum
