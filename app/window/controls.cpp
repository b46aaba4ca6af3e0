#include "app/window/controls.h"

#include <imgui.h>

#include <cmath>
#include <glm/geometric.hpp>
#include <utility>

#include "app/glsl/live_shader.h"
#include "app/window/sdl.h"

namespace rastrum {
namespace {

constexpr ControlHelp kHelp[] = {
    {"Drag", "Orbit; after flying, or with Ctrl, look around"},
    {"Right, middle or Shift drag", "Pan"},
    {"Wheel", "Zoom"},
    {"W A S D, Q E", "Fly through a model; Shift is faster"},
    {"Enter", "Reset the camera"},
    {"1 3 7", "Front, right, top; with Ctrl, the opposite"},
    {"9", "Isometric view"},
    {"4 6 2 8", "Orbit in steps"},
    {"5", "Orthographic or perspective"},
    {"Space", "Play or pause"},
    {"Page Up, Page Down", "The lesson before or after"},
    {"I", "Open or close the inspector"},
    {"[ ]", "The stage before or after"},
    {", .", "The pass before or after"},
    {"B N", "The shader's step before or after; with Shift, over calls"},
    {"F2", "The lesson's or the shader's source"},
    {"F5", "Reload"},
    {"F12", "Save a screenshot, and a model's camera"},
    {"Tab", "Hide or show the panel"},
    {"Drop a file", "Open a model, or use a sky or a shader"},
    {"H", "This help"},
    {"Esc", "Close the help or the inspector, or quit"},
};

constexpr double kOrbitDegreesPerHeight = 240, kOrbitStepDegrees = 15, kZoomPerNotch = 1.15;
constexpr double kModelSizesPerSecond = 0.25, kHurry = 4;
constexpr float kLongestClick = 4;  // In pixels. A longer one is a drag.

// By their place on the keyboard, whatever its layout.
glm::dvec3 flightOf(SDL_Scancode key) {
  switch (key) {
    case SDL_SCANCODE_W: return {0, 0, -1};
    case SDL_SCANCODE_S: return {0, 0, 1};
    case SDL_SCANCODE_A: return {-1, 0, 0};
    case SDL_SCANCODE_D: return {1, 0, 0};
    case SDL_SCANCODE_Q: return {0, -1, 0};
    case SDL_SCANCODE_E: return {0, 1, 0};
    default: return {0, 0, 0};
  }
}

// From the top row or the keypad; 0 for any other key.
int digitOf(SDL_Scancode key) {
  if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) return key - SDL_SCANCODE_1 + 1;
  if (key >= SDL_SCANCODE_KP_1 && key <= SDL_SCANCODE_KP_9) return key - SDL_SCANCODE_KP_1 + 1;
  return 0;
}

std::optional<Bearing> axisViewOf(int digit, bool opposite) {
  switch (digit) {
    case 1: return Bearing{opposite ? 180.0 : 0.0, 0};
    case 3: return Bearing{opposite ? -90.0 : 90.0, 0};
    case 7: return Bearing{0, opposite ? -90.0 : 90.0};
    case 9: return Bearing{45, 35.264};  // Along a cube's diagonal.
    default: return std::nullopt;
  }
}

}  // namespace

std::span<const ControlHelp> controlHelp() { return kHelp; }

void Controls::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_QUIT: state_.wantsToQuit = true; break;
    case SDL_KEYDOWN: pressKey(event.key); break;
    case SDL_KEYUP: heldKeys_.erase(event.key.keysym.scancode); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: useButton(event.button); break;
    case SDL_MOUSEMOTION: moveMouse({event.motion.x, event.motion.y}); break;
    case SDL_MOUSEWHEEL: turnWheel(event.wheel); break;
    case SDL_WINDOWEVENT:
      // Or else a widget stays lit, and its tooltip open.
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && !ImGui::IsAnyMouseDown())
        ImGui::GetIO().MousePos = {-FLT_MAX, -FLT_MAX};
      break;
    case SDL_DROPTEXT: SDL_free(event.drop.file); break;
    case SDL_DROPFILE:
      hasFlown_ = false;
      state_.openFile(std::unique_ptr<char, void (*)(void*)>(event.drop.file, SDL_free).get());
      break;
    default: break;
  }
}

void Controls::pressKey(const SDL_KeyboardEvent& event) {
  if (!state_.inspection && event.keysym.sym == SDLK_RIGHTBRACKET) return state_.toggleInspector();
  if (state_.inspection && pressInspectorKey(event.keysym)) return;
  if (ModelSubject* model = state_.model()) pressModelKey(event.keysym, *model);
  if (LessonSubject* lesson = state_.lesson()) pressLessonKey(event.keysym, *lesson);
  if (event.repeat) return;
  switch (event.keysym.sym) {
    case SDLK_ESCAPE:
      if (std::exchange(state_.showHelp, false)) break;
      state_.wantsToQuit = !state_.inspection;
      if (state_.inspection) state_.toggleInspector();
      break;
    case SDLK_i: state_.toggleInspector(); break;
    case SDLK_h: state_.showHelp ^= true; break;
    case SDLK_TAB: state_.showPanel ^= true; break;
    case SDLK_SPACE: state_.playing ^= true; break;
    case SDLK_F2: state_.showSource ^= true; break;
    case SDLK_F12: state_.wantsScreenshot = true; break;
    case SDLK_F5:
      if (state_.subject) state_.reload(state_.options);
      break;
    case SDLK_RETURN:
    case SDLK_KP_ENTER:
      if (state_.subject) state_.subject->resetCamera();
      state_.pictureIsStale = true;
      hasFlown_ = false;
      break;
    default: break;
  }
}

bool Controls::pressInspectorKey(const SDL_Keysym& key) {
  inspector::Session& session = *state_.inspection;
  switch (key.sym) {
    case SDLK_LEFTBRACKET: session.stepStage(-1); break;
    case SDLK_RIGHTBRACKET: session.stepStage(1); break;
    case SDLK_DOWN: session.stepDraw(-1); break;
    case SDLK_UP: session.stepDraw(1); break;
    case SDLK_COMMA: session.stepPass(-1); break;
    case SDLK_PERIOD: session.stepPass(1); break;
    case SDLK_LEFT: session.stepPrimitive(-1); break;
    case SDLK_RIGHT: session.stepPrimitive(1); break;
    case SDLK_b:
    case SDLK_n: session.stepShader(key.sym == SDLK_n ? 1 : -1, (key.mod & KMOD_SHIFT) != 0); break;
    case SDLK_p: session.togglePlay(); break;
    case SDLK_o: session.showNextOverlay(); break;
    default: return false;
  }
  return true;
}

void Controls::pressModelKey(const SDL_Keysym& key, ModelSubject& model) {
  if (flightOf(key.scancode) != glm::dvec3(0)) {
    heldKeys_.insert(key.scancode);
    hasFlown_ = true;
  }
  const int digit = digitOf(key.scancode);
  if (digit == 0 || !model.view()) return;
  Camera camera = model.camera();
  if (const auto bearing = axisViewOf(digit, key.mod & KMOD_CTRL)) {
    model.frameWith({.azimuthDegrees = bearing->azimuthDegrees,
                     .elevationDegrees = bearing->elevationDegrees,
                     .fovDegrees = camera.fovDegrees,
                     .orthographic = camera.orthographic,
                     .up = camera.up});
    hasFlown_ = false;
  } else {
    camera.orthographic ^= digit == 5;
    camera.move({.orbit = {kOrbitStepDegrees * ((digit == 6) - (digit == 4)),
                           kOrbitStepDegrees * ((digit == 8) - (digit == 2))}});
    model.setCamera(camera);
  }
  state_.pictureIsStale = true;
}

void Controls::pressLessonKey(const SDL_Keysym& key, LessonSubject& lesson) {
  if (lesson.lesson().press(SDL_GetKeyName(key.sym))) state_.pictureIsStale = true;
  if (key.sym != SDLK_PAGEUP && key.sym != SDLK_PAGEDOWN) return;
  const std::span<const LessonEntry> all = lessonCatalogue();
  const size_t step = key.sym == SDLK_PAGEDOWN ? 1 : all.size() - 1;
  state_.openLesson(all[(&lesson.entry() - all.data() + step) % all.size()]);
}

void Controls::fly(double seconds) {
  const ModelSubject* model = state_.model();
  if (!isFlying() || !model || model->bounds().empty()) return;
  glm::dvec3 direction(0);
  for (const SDL_Scancode key : heldKeys_) direction += flightOf(key);
  const double speed = glm::length(model->bounds().size()) * kModelSizesPerSecond;
  state_.moveCamera({.fly = direction * (speed * seconds * (SDL_GetModState() & KMOD_SHIFT ? kHurry : 1))});
}

void Controls::useButton(const SDL_MouseButtonEvent& event) {
  ImGuiIO& io = ImGui::GetIO();
  if (event.button == SDL_BUTTON_LEFT) io.MouseDown[0] = event.state == SDL_PRESSED;

  if (event.state == SDL_PRESSED && !io.WantCaptureMouse) {
    dragButton_ = event.button;
    dragLength_ = 0;
    if (Pointer* pointer = shaderPointer(); pointer != nullptr && event.button == SDL_BUTTON_LEFT)
      pointer->press();
  } else if (event.state == SDL_RELEASED && event.button == dragButton_) {
    dragButton_ = 0;
    if (Pointer* pointer = shaderPointer()) pointer->release();
    if (event.button == SDL_BUTTON_LEFT && dragLength_ <= kLongestClick) click();
  }
}

Pointer* Controls::shaderPointer() {
  LiveShaders* const shaders = state_.subject ? state_.subject->shaders.get() : nullptr;
  if (shaders == nullptr || state_.inspection || !shaders->reads(ProvidedUniform::Mouse)) return nullptr;
  state_.pictureIsStale = true;
  return &shaders->pointer;
}

void Controls::click() {
  const glm::vec2 corner(state_.panelWidth, 0), inPicture = mouse_ + 0.5F - corner;
  if (state_.inspection) return state_.inspection->pick(inPicture);
  if (!state_.lesson()) return;
  const glm::vec2 share = inPicture / (glm::vec2(display_.pixelSize()) - corner);
  state_.lesson()->lesson().click({2 * share.x - 1, 1 - 2 * share.y});
  state_.pictureIsStale = true;
}

void Controls::moveMouse(glm::ivec2 place) {
  const glm::vec2 before = std::exchange(mouse_, glm::vec2(place) * display_.pixelsPerUnit());
  ImGui::GetIO().MousePos = {mouse_.x, mouse_.y};
  if (Pointer* pointer = mouse_.x >= float(state_.panelWidth) ? shaderPointer() : nullptr)
    pointer->move(
        {mouse_.x + 0.5F - float(state_.panelWidth), float(display_.pixelSize().y) - mouse_.y - 0.5F});
  if (dragButton_ == 0 || mouse_ == before) return;
  dragLength_ += glm::distance(mouse_, before);

  // The picture follows the hand, so the camera goes the other way. The mouse's y runs downwards.
  const glm::dvec2 heights =
      glm::dvec2(before.x - mouse_.x, mouse_.y - before.y) / double(display_.pixelSize().y);
  const SDL_Keymod held = SDL_GetModState();
  if (dragButton_ != SDL_BUTTON_LEFT || held & KMOD_SHIFT) {
    state_.moveCamera({.pan = heights});
  } else if (state_.model() && (hasFlown_ || held & KMOD_CTRL) && !state_.showsStage()) {
    const glm::dvec2 degrees = heights * (2 * state_.model()->camera().fovDegrees);
    state_.moveCamera({.turn = {degrees.x, degrees.y}});
  } else {
    state_.moveCamera({.orbit = {heights.x * kOrbitDegreesPerHeight, heights.y * kOrbitDegreesPerHeight}});
  }
}

void Controls::turnWheel(const SDL_MouseWheelEvent& event) {
  ImGuiIO& io = ImGui::GetIO();
  io.MouseWheel += event.preciseY;
  if (!io.WantCaptureMouse) state_.moveCamera({.zoom = std::pow(kZoomPerNotch, event.preciseY)});
}

}  // namespace rastrum
