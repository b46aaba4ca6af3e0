#include "gl/capture/player.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace rastrum::capture {
namespace {

// Everything is matched by name or by location, so that no file depends on how a linker lays things out.
glsl::LinkOptions linkOptionsOf(const ProgramRecord& program) {
  glsl::LinkOptions options;
  for (const NamedLocation& attribute : program.attributes)
    options.attributeLocations[attribute.name] = attribute.location;
  for (const NamedLocation& output : program.outputs)
    options.outputLocations[output.name] = {output.location, output.index};
  return options;
}

template <class Record>
const Record* findNamed(const std::vector<Record>& records, const std::string& name) {
  const auto found = std::ranges::find(records, name, &Record::name);
  return found != records.end() ? &*found : nullptr;
}

Attribute attributeOf(const AttributeRecord& record, const Data& data) {
  const std::span<const std::byte> elements = data[record.elements];
  if (!record.array) {
    glm::ivec4 bits;
    std::memcpy(&bits, elements.data(), sizeof bits);
    return record.type == ComponentType::Float ? Attribute::constant(std::bit_cast<glm::vec4>(bits))
                                               : Attribute::constantIntegers(bits);
  }
  // The array is described from its start, so that vertices keep their numbers. No draw reads what is left
  // out.
  const AttributeLayout layout{record.components, record.type};
  const size_t skipped = record.first * Attribute(elements, layout).stride();
  return Attribute(std::span(elements.data() - skipped, skipped + elements.size()), layout)
      .perInstance(record.divisor);
}

Geometry geometryOf(const DrawRecord& draw, const glsl::Interface& program, const Data& data) {
  Geometry geometry{.topology = draw.topology,
                    .indices = indicesOf(draw, data),
                    .first = draw.first,
                    .count = draw.count,
                    .baseVertex = draw.indexSize != 0 ? draw.baseVertex : 0,
                    .primitiveRestart = draw.restartIndex.has_value(),
                    .restartIndex = draw.restartIndex,
                    .instanceCount = draw.instances};
  for (size_t slot = 0; slot < program.locationOfSlot.size(); ++slot) {
    const auto found =
        std::ranges::find(draw.attributes, program.locationOfSlot[slot], &AttributeRecord::location);
    geometry.attributes.at(slot) =
        found != draw.attributes.end() ? attributeOf(*found, data) : Attribute::constant({0, 0, 0, 1});
  }
  return geometry;
}

std::vector<std::byte> uniformsOf(std::span<const std::byte> stored, const ProgramRecord& record,
                                  const glsl::Interface& program) {
  std::vector<std::byte> bytes(program.uniformBytes);
  for (const glsl::Uniform& uniform : program.uniforms) {
    if (uniform.block >= 0 || uniform.type.sampler) continue;
    if (const UniformPlace* const place = findNamed(record.uniforms, uniform.name))
      std::ranges::copy(
          stored.subspan(place->offset, std::min<size_t>(place->size, uniform.scalars() * sizeof(float))),
          bytes.begin() + uniform.offset);
  }
  return bytes;
}

glsl::SamplerBinding bindingOf(const SamplerRecord& sampler, const std::vector<Texture>& textures) {
  return {.texture = sampler.texture ? &textures[*sampler.texture] : nullptr,
          .sampling = sampler.sampling,
          .compare = sampler.compare,
          .swizzle = sampler.swizzle,
          .clampsReference = sampler.clampsReference,
          .bufferTexels = sampler.bufferTexels,
          .borderColor = std::bit_cast<glm::vec4>(sampler.borderBits)};
}

}  // namespace

void PlayedDraw::addTo(Frame& frame) const {
  frame.label(record->label);
  frame.record(
      geometry,
      program->bind(
          frame,
          {.uniforms = uniforms, .blocks = blocks, .samplers = samplers, .depthRange = state.depthRange}),
      state);
}

std::optional<glm::mat4> PlayedDraw::matrixOf(const glsl::Uniform& uniform) const {
  if (uniform.block >= 0 || uniform.type.columns != 4 || uniform.scalars() != 16) return std::nullopt;
  glm::mat4 matrix;
  std::memcpy(&matrix, &uniforms[uniform.offset], sizeof matrix);
  return matrix;
}

Player::Player(Capture capture, const Linker& link)
    : capture_(std::move(capture)), isDrawnInto_(capture_.textures.size()) {
  for (const TextureRecord& texture : capture_.textures) {
    textures_.emplace_back(texture.description);
    restore(textures_.size() - 1);
  }
  for (const ProgramRecord& program : capture_.programs)
    programs_.push_back(link(program, linkOptionsOf(program)));

  for (const PassRecord& pass : capture_.passes) {
    checkPass(describe(pass));
    for (const AttachmentRecord& attachment : pass.attachments) {
      if (attachment.isWritten) isDrawnInto_[attachment.image.texture] = true;
      if (attachment.copy) isDrawnInto_[attachment.copy->texture] = true;
    }
    for (const Command& command : pass.commands)
      if (const auto* const draw = std::get_if<DrawRecord>(&command))
        draws_.emplace(draw->label.data(), prepare(*draw));
  }
  for (size_t texture = 0; texture < textures_.size(); ++texture)
    if (!isDrawnInto_[texture]) textures_[texture].optimize();
  picture_ = Texture({.size = targetOf(capture_.picture).view.size});
}

void Player::restore(size_t index) {
  Texture& texture = textures_[index];
  for (const StoredImage& image : capture_.textures[index].images) {
    const glm::ivec2 size = texture.size(image.level);
    const ptrdiff_t pitch = size.x * layoutOf(texture.format()).bytes;
    texture.write({capture_.data[image.texels].data(), pitch, size, texture.format(), texture.sampleCount(),
                   pitch * size.y},
                  image.level, image.layer);
  }
}

PlayedDraw Player::prepare(const DrawRecord& record) const {
  const Data& data = capture_.data;
  const glsl::Interface& program = *programs_[record.program].interface;
  PlayedDraw draw{.record = &record,
                  .program = &programs_[record.program],
                  .geometry = geometryOf(record, program, data),
                  .uniforms = uniformsOf(data[record.uniforms], capture_.programs[record.program], program),
                  .samplers = std::vector<glsl::SamplerBinding>(program.samplerCount),
                  .state = record.state};
  draw.state.colorMask = glm::bvec4(false);  // For the attachments after those.
  draw.state.attachments = record.attachments;

  for (const glsl::UniformBlock& declared : program.blocks) {
    const BlockRecord* const block = findNamed(record.blocks, declared.name);
    draw.blocks.push_back(data[block != nullptr ? block->bytes : DataRange()]);
  }
  for (const SamplerRecord& sampler : record.samplers)
    if (const glsl::Uniform* const uniform = findNamed(program.uniforms, sampler.name);
        uniform != nullptr && uniform->type.sampler && sampler.element < std::max(uniform->arraySize, 1))
      draw.samplers[uniform->offset + sampler.element] = bindingOf(sampler, textures_);
  return draw;
}

RenderTarget Player::targetOf(const ImageReference& image) {
  RenderTarget target(textures_[image.texture], image.level, image.layer);
  target.view.format = image.format;
  return target;
}

RenderPass Player::describe(const PassRecord& record) {
  RenderPass pass{
      .samples = record.samples, .size = record.size, .layers = record.layers, .label = record.name};
  for (const AttachmentRecord& from : record.attachments) {
    const auto attach = [&](auto& to, auto clear) {
      to = {.target = targetOf(from.image),
            .load = from.clear ? Load::Clear : Load::Keep,
            .clear = clear,
            .store = from.isWritten ? Store::Keep : Store::Discard,
            .resolve = from.copy ? targetOf(*from.copy) : RenderTarget()};
    };
    const glm::dvec4 clear = from.clear.value_or(glm::dvec4(from.role == Role::Depth ? 1 : 0));
    if (from.role == Role::Color) attach(pass.color[from.index], clear);
    if (from.role == Role::Depth) attach(pass.depth, float(clear.x));
    if (from.role == Role::Stencil) attach(pass.stencil, uint8_t(clear.x));
  }
  return pass;
}

void Player::play(Renderer& renderer) {
  for (size_t texture = 0; texture < textures_.size(); ++texture)
    if (isDrawnInto_[texture]) restore(texture);

  for (const PassRecord& pass : capture_.passes) {
    renderer.render(describe(pass), [&](Frame& frame) {
      for (const Command& command : pass.commands) {
        if (const auto* const draw = std::get_if<DrawRecord>(&command)) {
          draws_.at(draw->label.data()).addTo(frame);
        } else {
          frame.label("glClear");
          frame.clearRegion(std::get<ClearRegion>(command));
        }
      }
    });
  }
  resolvePicture(renderer);
}

// This pass is not the program's, so no observer sees it.
void Player::resolvePicture(Renderer& renderer) {
  const RenderTarget shown = targetOf(capture_.picture);
  const PixelLayout& layout = layoutOf(shown.view.format);
  RenderTarget bytes(picture_);
  if (layout.encoding == Encoding::Srgb) bytes.view.format = Format::Srgb8Alpha8;
  if (layout.isInteger()) bytes.view.format = Format::Rgba8ui;

  const ObservedPasses unobserved(renderer, nullptr);
  renderer.render(
      {.color = {{{.target = shown, .load = Load::Keep, .store = Store::Discard, .resolve = bytes}}},
       .samples = shown.view.samples},
      [](Frame&) {});
}

const PassRecord* Player::recordOf(const Frame& frame) const {
  const char* const label = frame.pass().label.data();
  const auto found =
      std::ranges::find(capture_.passes, label, [](const PassRecord& pass) { return pass.name.data(); });
  return found != capture_.passes.end() ? &*found : nullptr;
}

const TextureRecord* Player::recordOf(const Texture* texture) const {
  const auto found = std::ranges::find(textures_, texture, [](const Texture& each) { return &each; });
  return found != textures_.end() ? &capture_.textures[found - textures_.begin()] : nullptr;
}

const PlayedDraw* Player::playedAs(const Draw& draw) const {
  const char* const label = draw.label.data();
  const auto found = draws_.find(label);
  return found != draws_.end() ? &found->second : nullptr;
}

}  // namespace rastrum::capture
