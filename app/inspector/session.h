// The inspector as the window runs it: what the user has chosen, and what was last worked out from that.
#pragma once

#include "app/inspector/overlays.h"
#include "app/inspector/page.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {

// A line of a pixel's history.
struct HistoryLine {
  size_t draw;
  uint32_t primitive;
  std::string name;
  Verdict verdict;
  std::optional<Rgba8> shaded;
};

class Session {
 public:
  // Keys and widgets change these freely. The picture follows.
  struct Settings {
    int step = 0;  // 0 is the whole frame, and 1 to 10 are the stages.
    int overlay = 0;
    bool showsResources = false;  // In place of the whole frame.
    PassChoice pass;
    int coveredWidth = 0;  // How much of a stage's picture, from the left, lies under the panel.
    Selection selection;
    Viewing viewing;
    Breaks breaks;

    bool operator==(const Settings&) const = default;
  };

  // What a panel shows. It holds nothing of the frame, which lasts only while it is being inspected.
  struct Findings {
    Followed followed;
    std::string followedText;
    size_t pass = 0, draws = 0;
    std::vector<std::string> drawLines;
    std::vector<Table> resources;
    std::string start;  // Of the pixel's history.
    uint32_t primitives = 0;
    Page page;
    std::vector<HistoryLine> history;
    Rgba8 clearColor{0}, color{0};
    std::vector<std::string> varyings, named;
    int textureReads = 0;
    std::vector<std::string> idleOverrides;
  };

  const Stage* stage() const { return settings.step > 0 ? kStages[settings.step - 1] : nullptr; }
  const Findings& findings() const { return findings_; }

  std::span<const PassEntry> passes() const { return passes_; }
  bool isStale() const { return shown_ != settings; }
  // Fills the target, whose size and samples the inspected frame has too. `textScale` enlarges the figures.
  void draw(Subject& subject, Renderer& renderer, Framebuffer& target, int textScale, bool sceneHasChanged);

  void stepStage(int by);
  void showNextOverlay();
  void choosePass(const PassChoice& pass);
  void stepPass(int by);
  void stepDraw(int by);
  // Goes on into the draw before or after.
  void stepPrimitive(int by);
  // Through the lines of the stage's shader, by 1 or -1.
  void stepShader(int by, bool skipsCalls);
  // Follows what is seen at this place of the target, if that is in a figure of the frame.
  void pick(Point place);
  void orbit(const CameraMove& move);

  // The morph of the divide, or the primitives of coverage coming in one at a time.
  bool canPlay() const { return stage() == &kDivide || stage() == &kCoverage; }
  void togglePlay();
  bool isPlaying() const { return isPlaying_; }
  void play(double seconds);

  Settings settings;
  bool wantsHistoryShown = false, showsShader = false;

 private:
  void dropStalePass();
  void dropStaleSelection(const Frame& frame);
  void gather(const FrameCapture& capture);
  Page framePage(const FrameCapture& capture, glm::ivec2 size);

  std::optional<Settings> shown_;
  std::vector<PassEntry> passes_;
  Memo memo_;
  Findings findings_;
  int textScale_ = 1, coveredWidth_ = 0;
  bool isPlaying_ = false;
  double playedSeconds_ = 0;
};

}  // namespace rastrum::inspector
