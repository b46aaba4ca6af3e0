#include "app/subject/capture_subject.h"

#include "app/glsl/glsl_program.h"
#include "app/io/extension.h"
#include "gl/capture/file.h"
#include "scene/file.h"

namespace rastrum {
namespace {

capture::LinkedProgram linkCaptured(const capture::ProgramRecord& record,
                                    const glsl::LinkOptions& options) try {
  std::vector<GlslSource> sources;
  sources.reserve(record.shaders.size());
  for (const capture::ShaderRecord& shader : record.shaders) sources.push_back({shader.stage, shader.source});
  const std::shared_ptr<const GlslProgram> program = compileGlsl(sources, options, record.glslVersion);
  return {&program->interface(),
          [program](Frame& frame, const glsl::Bindings& bindings) { return program->bind(frame, bindings); }};
} catch (const GlslError& fault) {
  throw Error("{:?} does not compile: {}", record.name, fault.what());
}

// The inspector needs a pass to show, even where the program drew nothing.
void addPassIfNone(capture::Capture& capture) {
  if (!capture.passes.empty()) return;
  const TextureDescription& texture = capture.textures[capture.picture.texture].description;
  capture.passes.push_back({.name = "nothing is drawn",
                            .size = glm::max(texture.size >> capture.picture.level, 1),
                            .samples = texture.type == TextureType::Multisample ? kMaxSamples : 1,
                            .attachments = {{.image = capture.picture}}});
}

}  // namespace

bool isCaptureFile(const std::filesystem::path& path) { return extensionOf(path) == capture::kExtension; }

CaptureSubject::CaptureSubject(const SubjectOptions& options) : isStretched_(options.fillsPicture) {
  if (!options.furtherModels.empty())
    throw Error("{}: a capture cannot share a scene with models", options.model.string());
  inputs = {options.model};
  constexpr capture::Limits kLimits;
  const Bytes file = readFile(options.model, kLimits.jsonBytes + kLimits.dataBytes + (64 << 20));
  try {
    capture::Capture capture = capture::decode(asText(file));
    addPassIfNone(capture);
    player_.emplace(std::move(capture), linkCaptured);
  } catch (const Error& fault) {
    throw Error("{}: {}", options.model.string(), fault.what());
  }
}

std::optional<glm::ivec2> CaptureSubject::ownSize() const {
  return isStretched_ ? std::nullopt : std::optional(player_->picture().size());
}

// The last that draws into the picture, or else the last that draws at all.
std::optional<size_t> CaptureSubject::mainPass() const {
  const capture::Capture& capture = player_->capture();
  const auto rank = [&](const capture::PassRecord& pass) {
    const bool reachesPicture = std::ranges::count(pass.attachments, capture.picture.texture,
                                                   [](const auto& each) { return each.image.texture; }) > 0;
    return std::tuple(!pass.commands.empty(), reachesPicture, pass.size == player_->picture().size(), &pass);
  };
  return std::ranges::max_element(capture.passes, {}, rank) - capture.passes.begin();
}

void CaptureSubject::play(Renderer& renderer) {
  try {
    player_->play(renderer);
  } catch (const Error& fault) {
    throw Error("{}: {}", inputs.front().string(), fault.what());
  }
}

void CaptureSubject::draw(Frame& frame) {
  play(frame.renderer());

  const glm::dvec2 own = player_->picture().size(), room = frame.size();
  const double scale = std::min({room.x / own.x, room.y / own.y, isStretched_ ? HUGE_VAL : 1});
  const glm::ivec2 size = glm::max(glm::round(own * scale), 1.0), corner = (frame.size() - size) / 2;
  Sampling sampling = kClampToEdge;
  if (scale == std::floor(scale)) sampling.magnify = sampling.minify = Filter::Nearest;
  frame.setClearColor({0, 0, 0, 1});
  dispatch(frame.simd(), [&]<Simd target>() {
    // A window ignores alpha.
    showPicture<target>(frame, {player_->picture(), sampling},
                        player_->capture().end == capture::FrameEnd::Swap,
                        {corner.x, corner.y, size.x, size.y});
  });
}

}  // namespace rastrum
