// `rastrum run --capture`: counts the process's frames, and saves the one that is wanted.
//
// The rest of the driver tells it of each draw, clear and blit just before recording it, since it may run
// what has been recorded in order to read an image.
#pragma once

#include <memory>
#include <mutex>

#include "gl/capture/capture.h"
#include "gl/images/image.h"

namespace rastrum::gl {

struct AttachmentAccess;
struct BoundTextures;
struct Context;
struct DrawCall;
struct DrawTargets;
struct ProgramObject;
class CaptureKey;
class FrameBuilder;
class Recorder;

class Capturer {
 public:
  // Null unless RASTRUM_CAPTURE names a file.
  static Capturer* const instance;

  // Without a frame, a key chooses one; or without a window, it is the first.
  Capturer(std::string path, std::optional<uint64_t> frame);
  ~Capturer();

  // Something went wrong that may explain the picture.
  void note(std::string_view message);
  // The same for what is said only once, but harms every frame from then on.
  void noteLasting(std::string_view message);
  // After each attempt to link.
  void linked(const Context& context, const ProgramObject& program);

  void draw(Context& context, const DrawTargets& targets, const DrawCall& call, const BoundTextures& textures,
            const DrawState& state, const AttachmentAccess& access);
  // `whole` has a bit for each attachment that the region leaves nothing of.
  void clear(Context& context, const DrawTargets& targets, const ClearRegion& region, uint32_t whole);
  // A copy takes all of one image to the same places in the other, as a pass's resolve does.
  void blit(Context& context, const Image& from, const Image& to, Aspect aspect, bool isCopy);

  // These end a frame, though a read-back only in a program that has never swapped, or that has just swapped
  // a surface which it did not draw into. A pbuffer's window is 0.
  void swap(Recorder& recorder, const Image& picture, uint32_t window);
  void readBack(Context& context, const Image& picture);

 private:
  static Capturer* fromEnvironment();

  template <class Step>
  void record(const Step& step);
  void beginFrame(bool isWanted);
  void beginFrameIfDue();
  void save(Recorder& recorder, const Image& picture, std::string name, capture::FrameEnd end);
  void reportIfUnsaved();

  const std::string path_;
  const std::optional<uint64_t> wanted_;
  const int process_;

  std::recursive_mutex mutex_;  // Contexts may be on several threads.
  uint64_t frame_ = 0;          // The one in progress, counted from 1.
  bool hasDrawn_ = false, hasSwapped_ = false, hasTried_ = false;
  // While a swapped frame waits for a read-back: whether the next one is wanted.
  std::optional<bool> nextFrame_;
  std::vector<capture::Message> lasting_, messages_;
  std::unique_ptr<FrameBuilder> builder_;                           // Null unless this frame may be wanted.
  std::string failure_;                                             // Why it gave up.
  std::unordered_map<uint32_t, std::unique_ptr<CaptureKey>> keys_;  // By window.
};

inline void noteForCapture(std::string_view message) {
  if (Capturer::instance != nullptr) Capturer::instance->note(message);
}

}  // namespace rastrum::gl
