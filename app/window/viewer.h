// The window's loop: wait, handle events, lay out the panel, draw, present.
#pragma once

#include "app/window/controls.h"
#include "app/window/display.h"
#include "app/window/overlay.h"
#include "app/window/viewer_state.h"
#include "raster/stopwatch.h"

namespace rastrum {

class Viewer {
 public:
  // With `watch`, the subject is reloaded when one of its files changes. Throws NoDisplay if there is none.
  Viewer(const PictureOptions& options, bool watch);

  void run();

  // One turn of the loop, without the wait.
  void update();
  // How long the loop may wait for an event before it has work of its own. Nothing means for ever.
  std::optional<double> secondsUntilWork() const;

  ViewerState& state() { return state_; }
  // As last presented, with the panel.
  const Image& screen() const { return screen_.color(); }

 private:
  void handleEvents();
  void followFiles();
  void followShaders();
  void advance();
  void layOut();
  void drawPicture(bool sceneHasChanged);
  void composeScreen();
  void saveScreenshot();
  bool isMoving() const;

  Renderer renderer_;
  ViewerState state_;  // Before the display, so that the window closes without waiting for a load.
  Display display_;
  Overlay overlay_;
  Controls controls_{state_, display_};

  // The picture is kept apart, so that a change to the panel need not draw it again.
  Framebuffer picture_{{1, 1}}, screen_{{1, 1}};

  bool watch_;
  FileWatch files_, shaderFiles_;
  Stopwatch sinceFilesChecked_, sinceShadersChecked_, sinceUpdate_;
  bool wasMoving_ = false, screenIsStale_ = true;
  int layoutsDue_ = 0;
  double layoutSeconds_ = 0;
};

}  // namespace rastrum
