#include "gl/capturing/capturer.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>

#include "gl/capture/file.h"
#include "gl/capturing/capture_key.h"
#include "gl/capturing/draw_records.h"
#include "gl/capturing/frame_builder.h"
#include "gl/programs/program_objects.h"

namespace rastrum::gl {
namespace {

constexpr size_t kMostMessages = 32;

// On one line, and only once, in the order in which this frame first gave each.
void addMessage(std::vector<capture::Message>& messages, std::string_view given, size_t most) {
  constexpr size_t kLongest = 1000;
  std::string text(given.substr(0, std::min(given.find_last_not_of(" \n.") + 1, kLongest)));
  std::ranges::replace(text, '\n', ' ');
  const auto known = std::ranges::find(messages, text, &capture::Message::text);
  if (known != messages.end() && known->isOfFrame) return;
  if (known != messages.end()) messages.erase(known);
  if (messages.size() < most) messages.push_back({std::move(text), true});
}

// It appears whole or not at all.
void writeCapture(const std::string& path, std::string_view bytes) {
  const std::string part = fmt::format("{}.{}.part", path, getpid());
  std::ofstream file(part, std::ios::binary);
  file << bytes;
  file.close();
  if (file && std::rename(part.c_str(), path.c_str()) == 0) return;
  const int cause = errno;
  std::remove(part.c_str());
  throw Error("{}", std::strerror(cause));
}

}  // namespace

Capturer* const Capturer::instance = fromEnvironment();

// It is never destroyed, since a program's threads and exit handlers may draw to the last.
Capturer* Capturer::fromEnvironment() {
  const char* const path = secure_getenv("RASTRUM_CAPTURE");
  const char* const frame = secure_getenv("RASTRUM_CAPTURE_FRAME");
  if (path == nullptr || *path == '\0') return nullptr;
  std::atexit([] { instance->reportIfUnsaved(); });
  const uint64_t number = frame != nullptr ? std::strtoull(frame, nullptr, 10) : 0;
  return new Capturer(path, number > 0 ? std::optional(number) : std::nullopt);
}

Capturer::Capturer(std::string path, std::optional<uint64_t> frame)
    : path_(std::move(path)), wanted_(frame), process_(getpid()) {
  beginFrame(!wanted_);
}

Capturer::~Capturer() = default;

void Capturer::beginFrame(bool isWanted) {
  hasDrawn_ = false;
  nextFrame_.reset();
  failure_.clear();
  builder_ = ++frame_ == wanted_ || isWanted ? std::make_unique<FrameBuilder>() : nullptr;
  for (capture::Message& message : messages_) message.isOfFrame = false;
}

void Capturer::beginFrameIfDue() {
  const std::lock_guard lock(mutex_);
  if (nextFrame_) beginFrame(*nextFrame_);
}

void Capturer::note(std::string_view message) {
  const std::lock_guard lock(mutex_);
  addMessage(messages_, message, builder_ ? 2 * kMostMessages : kMostMessages);
}

void Capturer::noteLasting(std::string_view message) {
  const std::lock_guard lock(mutex_);
  addMessage(lasting_, message, kMostMessages);
}

void Capturer::linked(const Context& context, const ProgramObject& program) {
  if (!program.executable)
    return noteLasting(fmt::format("{} did not link: {}", titleOf(program, "program"), program.log));
  program.executable->record = std::make_shared<capture::ProgramRecord>(programRecord(context, program));
}

// The program goes on as if nothing had failed.
template <class Step>
void Capturer::record(const Step& step) {
  const std::lock_guard lock(mutex_);
  hasDrawn_ = true;
  try {
    if (builder_ && failure_.empty()) step(*builder_);
  } catch (const std::exception& fault) {
    failure_ = fault.what();
    builder_ = std::make_unique<FrameBuilder>();
  }
}

void Capturer::draw(Context& context, const DrawTargets& targets, const DrawCall& call,
                    const BoundTextures& textures, const DrawState& state, const AttachmentAccess& access) {
  beginFrameIfDue();
  record([&](FrameBuilder& builder) {
    if (auto draw = drawRecord(builder, context, call, textures, state))
      builder.addDraw(context, targets, access, *std::move(draw));
  });
}

void Capturer::clear(Context& context, const DrawTargets& targets, const ClearRegion& region,
                     uint32_t whole) {
  beginFrameIfDue();
  record([&](FrameBuilder& builder) { builder.addClear(context, targets, region, whole); });
}

void Capturer::blit(Context& context, const Image& from, const Image& to, Aspect aspect, bool isCopy) {
  record([&](FrameBuilder& builder) {
    isCopy ? builder.addCopy(context, from, to, aspect) : builder.forget(to, aspect);
  });
}

void Capturer::swap(Recorder& recorder, const Image& picture, uint32_t window) {
  const std::lock_guard lock(mutex_);
  beginFrameIfDue();
  const bool isOffScreen = builder_ && hasDrawn_ && !builder_->uses(picture);

  // The first frame was recorded only in case there should be no window.
  const bool waitsForKey = window != 0 && !wanted_;
  if (builder_ && (!waitsForKey || !keys_.empty()))
    save(recorder, picture, std::string(kSurfaceColor), capture::FrameEnd::Swap);
  hasSwapped_ = true;

  if (waitsForKey && keys_.empty())
    printMessage(fmt::format("press F12 in the window to save a frame as {}", path_));
  if (waitsForKey && !keys_[window]) keys_[window] = std::make_unique<CaptureKey>(window);
  nextFrame_ = waitsForKey && keys_[window]->wasPressed();
  if (!isOffScreen) beginFrameIfDue();
}

void Capturer::readBack(Context& context, const Image& picture) {
  const std::lock_guard lock(mutex_);
  // Depth and colour are often read one after the other.
  if (!picture || (hasSwapped_ && !nextFrame_) || (!hasDrawn_ && (frame_ > 1 || hasTried_))) return;
  const bool endsFrame = hasDrawn_;
  if (builder_)
    save(context.recorder, picture, titleOfAttached(context, picture), capture::FrameEnd::ReadBack);
  // Before any draw, it was saved only in case all of the program's draws are skipped.
  hasDrawn_ = false;
  if (endsFrame) beginFrame(nextFrame_.value_or(false));
}

void Capturer::save(Recorder& recorder, const Image& picture, std::string name, capture::FrameEnd end) {
  record([&](FrameBuilder& builder) {
    capture::Capture& capture = builder.finish(recorder, picture, std::move(name));
    capture.program = program_invocation_short_name;
    capture.frame = frame_;
    capture.end = end;
    capture.messages = lasting_;
    capture.messages.insert(capture.messages.end(), messages_.begin(), messages_.end());
    capture::check(capture);
    writeCapture(path_, capture::encode(capture));
  });
  hasTried_ = true;
  printMessage(failure_.empty() ? fmt::format("saved frame {} as {}", frame_, path_)
                                : fmt::format("cannot save frame {} as {}: {}", frame_, path_, failure_));
}

void Capturer::reportIfUnsaved() {
  if (getpid() != process_) return;
  const std::lock_guard lock(mutex_);
  beginFrameIfDue();
  if (hasTried_ || (frame_ == 1 && !hasDrawn_)) return;
  printMessage(fmt::format("nothing was captured: {}",
                           frame_ == 1
                               ? "the program drew, but neither swapped its buffers nor read any pixels"
                           : wanted_ ? fmt::format("the program's last frame was {}", frame_ - 1)
                                     : "F12 was not pressed, and no --frame was given"));
}

}  // namespace rastrum::gl
