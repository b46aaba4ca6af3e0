#include "gl/capturing/frame_builder.h"

namespace rastrum::gl {
namespace {

capture::Role roleOf(Aspect aspect) {
  return aspect == Aspect::Color   ? capture::Role::Color
         : aspect == Aspect::Depth ? capture::Role::Depth
                                   : capture::Role::Stencil;
}

std::vector<std::byte> withoutPadding(const ConstImageView& image) {
  std::vector<std::byte> bytes;
  const size_t row = size_t(image.size.x) * layoutOf(image.format).bytes;
  bytes.reserve(row * image.size.y * image.samples);
  for (int sample = 0; sample < image.samples; ++sample)
    for (int y = 0; y < image.size.y; ++y)
      bytes.insert(bytes.end(), image.at(0, y, sample), image.at(0, y, sample) + row);
  return bytes;
}

std::string titleOf(const FramebufferObject& framebuffer) {
  return framebuffer.name == 0 ? "the default framebuffer" : titleOf(framebuffer, "framebuffer");
}

}  // namespace

std::string titleOf(const Object& object, std::string_view kind) {
  return object.label.empty() ? fmt::format("{} {}", kind, object.name) : object.label;
}

std::string titleOfAttached(const Context& context, const Image& image) {
  const FramebufferState& state = context.framebuffers;
  for (const FramebufferObject* const framebuffer : {state.draw.get(), state.read.get()})
    for (const AttachmentPoint& point : framebuffer->points)
      if (point.image().storage == image.storage)
        return titleOf(*point.object(), point.texture ? "texture" : "renderbuffer");
  for (const Surface* const surface : {state.drawSurface.get(), state.readSurface.get()}) {
    if (surface != nullptr && surface->color.storage == image.storage) return std::string(kSurfaceColor);
    if (surface != nullptr && surface->depthStencil.storage == image.storage)
      return "the default framebuffer's depth and stencil";
  }
  return "a texture";
}

uint32_t FrameBuilder::addProgram(const std::shared_ptr<const capture::ProgramRecord>& program,
                                  std::string name) {
  const auto [entry, isNew] = programs_.try_emplace(program, uint32_t(capture_.programs.size()));
  if (isNew) capture_.programs.emplace_back(*program).name = std::move(name);
  return entry->second;
}

capture::ImageReference FrameBuilder::addImage(Recorder& recorder, const Image& image, Aspect aspect,
                                               std::string name, Texels texels, int layers) {
  const Texture& texture = image.storage->of(aspect);
  Version& version = versions_[&texture];
  if (!version.number) {
    version.storage = image.storage;
    version.number = uint32_t(capture_.textures.size());
    capture_.textures.push_back({std::move(name), texture.description(), {}, version.isFromBlit});
  }
  for (int layer = image.layer; layer < image.layer + layers; ++layer) {
    if (!version.known.emplace(image.level, layer).second || texels == Texels::Overwritten) continue;
    recorder.finishDrawingInto(*image.storage);
    capture_.textures[*version.number].images.push_back(
        {image.level, layer, capture_.data.add(withoutPadding(texture.view(image.level, layer)))});
  }
  const bool mayBeTwin = aspect == Aspect::Color && image.format != nullptr;
  return {*version.number, image.level, image.layer, mayBeTwin ? image.format->storage : texture.format()};
}

// Only the levels that can be read are stored. The others may be memory that was never written.
uint32_t FrameBuilder::addSampled(Recorder& recorder, const BoundTexture& texture, const std::string& name) {
  const Texture& texels = texture.storage->texels;
  const Sampling& sampling = texture.binding.sampling;
  for (int level = sampling.baseLevel; level <= std::min<int>(sampling.maxLevel, texels.levelCount() - 1);
       ++level)
    addImage(recorder, {.storage = texture.storage, .level = level}, Aspect::Color, name, Texels::Kept,
             texels.imageCount(level));
  return versions_.at(&texels).number.value();
}

void FrameBuilder::forget(const Image& image, Aspect aspect) {
  versions_[&image.storage->of(aspect)] = {.storage = image.storage, .isFromBlit = true};
  targets_.reset();
}

// As in the driver, no image can be both drawn into and sampled in one pass.
capture::PassRecord& FrameBuilder::passFor(const Context& context, const DrawTargets& targets,
                                           const AttachmentAccess& access) {
  if (targets_ != targets || ((access.sampled & access_.written) | (access.written & access_.sampled)) != 0) {
    targets_ = targets;
    access_ = {};
    capture_.passes.push_back(
        {titleOf(*context.framebuffers.draw), targets.size, targets.samples, targets.layers});
  }
  return capture_.passes.back();
}

capture::AttachmentRecord& FrameBuilder::attach(Context& context, int point,
                                                std::optional<glm::dvec4> clear) {
  const capture::Role role = roleOf(aspectAt(point));
  const int index = role == capture::Role::Color ? point : 0;
  std::vector<capture::AttachmentRecord>& attachments = capture_.passes.back().attachments;
  for (capture::AttachmentRecord& attachment : attachments)
    if (attachment.role == role && attachment.index == index) return attachment;

  const Image& image = imageAt(*targets_, point);
  const Texels texels = clear && image.size == targets_->size ? Texels::Overwritten : Texels::Kept;
  return attachments.emplace_back(
      capture::AttachmentRecord{role, index,
                                addImage(context.recorder, image, aspectAt(point),
                                         titleOfAttached(context, image), texels, targets_->layers),
                                clear});
}

void FrameBuilder::addDraw(Context& context, const DrawTargets& targets, const AttachmentAccess& access,
                           capture::DrawRecord draw) {
  // So many fit no file, and to find that out by writing them would take gigabytes of the program's memory.
  constexpr size_t kMostDraws = 100'000;
  if (++draws_ > kMostDraws) throw Error("it has more than {} draws", kMostDraws);
  capture::PassRecord& pass = passFor(context, targets, access);
  for (int point = 0; point < kPointCount; ++point)
    if (contains(access.tested | access.written, point))
      attach(context, point).isWritten |= contains(access.written, point);
  access_ = {access_.tested | access.tested, access_.written | access.written,
             access_.sampled | access.sampled};
  pass.commands.emplace_back(std::move(draw));
}

// A whole clear of what the pass has not used yet is how it is loaded. The rest stays a command.
void FrameBuilder::addClear(Context& context, const DrawTargets& targets, ClearRegion region,
                            AttachmentSet whole) {
  const AttachmentSet all = attachmentsOf(region);
  capture::PassRecord& pass = passFor(context, targets, {.written = all});
  const AttachmentSet atLoad = all & whole & ~(access_.tested | access_.written);
  for (int point = 0; point < kPointCount; ++point) {
    if (!contains(all, point)) continue;
    const glm::dvec4 value = point < kDepthPoint
                                 ? *region.color
                                 : glm::dvec4(point == kDepthPoint ? *region.depth : *region.stencil);
    attach(context, point, contains(atLoad, point) ? std::optional(value) : std::nullopt).isWritten = true;
  }
  access_.written |= all;

  region.attachments &= uint8_t(~atLoad);
  if (contains(atLoad, kDepthPoint)) region.depth.reset();
  if (contains(atLoad, kStencilPoint)) region.stencil.reset();
  if (all != atLoad) pass.commands.emplace_back(region);
}

void FrameBuilder::addCopy(Context& context, const Image& from, const Image& to, Aspect aspect) {
  Recorder& recorder = context.recorder;
  const capture::AttachmentRecord attachment{
      .role = roleOf(aspect),
      .image = addImage(recorder, from, aspect, titleOfAttached(context, from)),
      .copy = addImage(recorder, to, aspect, titleOfAttached(context, to), Texels::Overwritten)};
  capture_.passes.push_back({.name = "blit to " + titleOf(*context.framebuffers.draw),
                             .size = from.size,
                             .samples = from.samples,
                             .attachments = {attachment}});
  targets_.reset();
}

capture::Capture& FrameBuilder::finish(Recorder& recorder, const Image& picture, std::string name) {
  const Aspect aspect =
      *std::ranges::find_if(kAspects, [&](Aspect each) { return picture.format->has(each); });
  capture_.picture = addImage(recorder, picture, aspect, std::move(name));
  return capture_;
}

}  // namespace rastrum::gl
