// Gathers one frame's commands into passes, with the images as the frame found them.
//
// Each image is stored once, at its first use. Holding its storage makes the driver put any later update into
// a new version, which is then another texture of the capture.
#pragma once

#include <map>
#include <set>

#include "gl/capture/capture.h"
#include "gl/core/context.h"
#include "gl/drawing/pending_pass.h"

namespace rastrum::gl {

constexpr std::string_view kSurfaceColor = "the default framebuffer's colour";

// Its label, or else as in "texture 3".
std::string titleOf(const Object& object, std::string_view kind);
// Of the object that gives a bound framebuffer this image.
std::string titleOfAttached(const Context& context, const Image& image);

class FrameBuilder {
 public:
  capture::Data& data() { return capture_.data; }
  // These give its number in the capture.
  uint32_t addProgram(const std::shared_ptr<const capture::ProgramRecord>& program, std::string name);
  uint32_t addSampled(Recorder& recorder, const BoundTexture& texture, const std::string& name);

  void addDraw(Context& context, const DrawTargets& targets, const AttachmentAccess& access,
               capture::DrawRecord draw);
  void addClear(Context& context, const DrawTargets& targets, ClearRegion region, AttachmentSet whole);
  void addCopy(Context& context, const Image& from, const Image& to, Aspect aspect);
  // The image is about to be changed in place, by something that is no pass.
  void forget(const Image& image, Aspect aspect);

  bool uses(const Image& image) const { return versions_.contains(&image.storage->texels); }
  capture::Capture& finish(Recorder& recorder, const Image& picture, std::string name);

 private:
  struct Version {
    std::shared_ptr<ImageStorage> storage;
    std::optional<uint32_t> number;
    std::set<std::pair<int, int>> known;  // The levels and layers that have been stored, or overwritten.
    bool isFromBlit = false;
  };
  // What the command at hand needs of an image's texels.
  enum class Texels : uint8_t { Kept, Overwritten };

  capture::ImageReference addImage(Recorder& recorder, const Image& image, Aspect aspect, std::string name,
                                   Texels texels = Texels::Kept, int layers = 1);
  capture::PassRecord& passFor(const Context& context, const DrawTargets& targets,
                               const AttachmentAccess& access);
  capture::AttachmentRecord& attach(Context& context, int point, std::optional<glm::dvec4> clear = {});

  capture::Capture capture_;
  std::map<const Texture*, Version> versions_;
  std::map<std::shared_ptr<const capture::ProgramRecord>, uint32_t> programs_;
  size_t draws_ = 0;
  // Of the last pass, while more can join it.
  std::optional<DrawTargets> targets_;
  AttachmentAccess access_;
};

}  // namespace rastrum::gl
