#include "app/inspector/resources.h"

#include <fmt/ranges.h>

#include <cstring>

#include "app/inspector/wording.h"
#include "app/io/escape.h"
#include "app/subject/capture_subject.h"
#include "gl/capture/names.h"

namespace rastrum::inspector {
namespace {

// The words that a capture's file has for it.
template <class Enum>
std::string wordsFor(Enum value) {
  return std::string(capture::nameOf(value));
}

Table attachmentTable(const FrameCapture& inspected) {
  Table table{"Attachments"};
  const auto add = [&](const std::string& role, const auto& attachment, const std::string& clear) {
    const RenderTarget& target = attachment.target;
    if (!target) return;
    const std::string title = nameOfTexture(inspected.subject, target.texture);
    table.rows.emplace_back(
        role, fmt::format("{}{}x{} {}{}; {}, {}{}", title.empty() ? "" : title + ": ", target.view.size.x,
                          target.view.size.y, name(target.view.format),
                          target.level + target.layer > 0
                              ? fmt::format(", level {}, layer {}", target.level, target.layer)
                              : "",
                          attachment.load == Load::Clear ? "cleared to " + clear : "loaded",
                          attachment.store == Store::Keep ? "stored" : "not stored",
                          attachment.resolve
                              ? "; copied to " + nameOfTexture(inspected.subject, attachment.resolve.texture,
                                                               "another image")
                              : ""));
  };
  const RenderPass& pass = inspected.frame.pass();
  for (size_t index = 0; index < pass.color.size(); ++index) {
    const glm::dvec4 clear = pass.color[index].clear;
    add(fmt::format("colour {}", index), pass.color[index],
        fmt::format("{:.3g} {:.3g} {:.3g} {:.3g}", clear.r, clear.g, clear.b, clear.a));
  }
  add("depth", pass.depth, fmt::format("{:g}", pass.depth.clear));
  add("stencil", pass.stencil, std::to_string(pass.stencil.clear));
  return table;
}

Row rectRow(std::string name, const Rect& rect) {
  return {std::move(name), fmt::format("{}x{} at {},{}", rect.width, rect.height, rect.x, rect.y)};
}

std::string stencilText(const StencilState& stencil) {
  return fmt::format("{} {}, masks {:#x} and {:#x}; fail: {}, depth fail: {}, pass: {}",
                     wordsFor(stencil.compare), stencil.reference, stencil.compareMask, stencil.writeMask,
                     wordsFor(stencil.onFail), wordsFor(stencil.onDepthFail), wordsFor(stencil.onPass));
}

std::string blendText(const BlendFunction& blend) {
  return fmt::format("{} ({}; {})", wordsFor(blend.equation), wordsFor(blend.source),
                     wordsFor(blend.destination));
}

Table stateTable(const Frame& frame, const Draw& draw) {
  const DrawState& state = draw.state;
  Table table{"State", {{"primitives", wordsFor(draw.topology)}, rectRow("viewport", draw.viewport)}};
  std::vector<Row>& rows = table.rows;
  if (state.scissor) rows.push_back(rectRow("scissor", *state.scissor));
  rows.emplace_back(
      "culls", fmt::format("{}; the front is {}", kCullNames[size_t(state.cull)], wordsFor(state.frontFace)));
  if (state.polygonMode != PolygonMode::Fill) rows.emplace_back("polygon mode", wordsFor(state.polygonMode));
  rows.emplace_back("depth test", fmt::format("{}, {}", wordsFor(state.depth.compare),
                                              state.depth.write ? "written" : "not written"));
  if (const auto [factor, units] = state.depth.offset; factor != 0 || units != 0)
    rows.emplace_back("polygon offset", numbers(factor, units));
  if (state.depthRange != DepthRange{})
    rows.emplace_back("depth range", numbers(state.depthRange.near, state.depthRange.far));
  if (state.usesStencil()) rows.emplace_back("stencil test", stencilText(state.stencil));
  if (state.backStencil) rows.emplace_back("  for back faces", stencilText(*state.backStencil));
  for (size_t index = 0; index < kMaxColorAttachments; ++index) {
    if (!frame.pass().color[index].target) continue;
    std::string channels;
    for (int i = 0; i < 4; ++i) channels += state.colorMaskOf(index)[i] ? "RGBA"[i] : '-';
    const BlendState& blend = state.blendOf(index);
    rows.emplace_back(fmt::format("colour {}", index),
                      fmt::format("writes {}, {}", channels,
                                  blend.isUsed() ? fmt::format("blends by {}, alpha by {}",
                                                               blendText(blend.color), blendText(blend.alpha))
                                                 : "not blended"));
  }
  return table;
}

Table attributeTable(const capture::DrawRecord& draw, const glsl::Interface& program) {
  Table table{"Attributes"};
  for (const capture::AttributeRecord& attribute : draw.attributes) {
    const auto& array = attribute.array;
    table.rows.emplace_back(
        escaped(attributeAt(program, attribute.location)),
        fmt::format(
            "location {}: {}", attribute.location,
            !array
                ? "not enabled, so one value for all vertices"
                : fmt::format("{} x {}, stride {}, {}{}", attribute.components, wordsFor(attribute.type),
                              array->stride,
                              array->buffer.empty()
                                  ? "in the program's memory"
                                  : fmt::format("offset {} in {}", array->offset, escaped(array->buffer)),
                              attribute.divisor != 0 ? fmt::format(", divisor {}", attribute.divisor) : "")));
  }
  return table;
}

Table textureTable(const capture::PlayedDraw& draw, const capture::Capture& capture) {
  Table table{"Textures"};
  for (const capture::SamplerRecord& sampler : draw.record->samplers) {
    std::string words = fmt::format("unit {}: {}", sampler.unit, escaped(sampler.bound));
    if (sampler.texture) {
      const TextureDescription& texture = capture.textures[*sampler.texture].description;
      const Sampling& sampling = sampler.sampling;
      words += fmt::format(", {} {}x{} {}; {}, mips {}, {}", wordsFor(texture.type), texture.size.x,
                           texture.size.y, name(texture.format), wordsFor(sampling.minify),
                           wordsFor(sampling.mip), wordsFor(sampling.wrapU));
    } else {
      words += fmt::format(" reads as black ({})", wordsFor(sampler.fault));
    }
    table.rows.emplace_back(
        escaped(sampler.name) + (sampler.element > 0 ? fmt::format("[{}]", sampler.element) : ""), words);
  }
  return table;
}

// What lies past the end of a block reads as zero.
double scalarAt(std::span<const std::byte> bytes, size_t offset, glsl::Scalar type) {
  uint32_t word = 0;
  if (offset + sizeof word <= bytes.size()) std::memcpy(&word, &bytes[offset], sizeof word);
  return type == glsl::Scalar::Float ? std::bit_cast<float>(word)
         : type == glsl::Scalar::Int ? double(int32_t(word))
                                     : word;
}

// A matrix takes a line for each row.
void listUniform(Table& table, const glsl::Uniform& uniform, std::span<const std::byte> bytes, bool isUnset) {
  constexpr int kMostElements = 16, kScalar = sizeof(float);
  const glsl::Type& type = uniform.type;
  const bool isLoose = uniform.block < 0, isMatrix = type.columns > 1;
  const int elementStride = isLoose ? type.columns * type.rows * kScalar : uniform.arrayStride,
            vectorStride = isLoose ? type.rows * kScalar : uniform.matrixStride;
  const auto [columnStride, rowStride] =
      isMatrix && uniform.isRowMajor ? std::pair(+kScalar, vectorStride) : std::pair(vectorStride, +kScalar);

  for (int element = 0; element < std::clamp(uniform.arraySize, 1, kMostElements); ++element) {
    const std::string name = uniform.name + (uniform.arraySize > 0 ? fmt::format("[{}]", element) : "");
    for (int row = 0; row < type.rows; ++row) {
      if (row == 0 || isMatrix)
        table.rows.emplace_back(row == 0 ? name : "", numbers(), 3, row == 0 && isUnset ? "(never set)" : "");
      for (int column = 0; column < type.columns; ++column)
        table.rows.back().values.push_back(scalarAt(
            bytes, uniform.offset + element * elementStride + column * columnStride + row * rowStride,
            type.scalar));
    }
  }
  if (uniform.arraySize > kMostElements)
    table.rows.emplace_back("", fmt::format("and {} more", uniform.arraySize - kMostElements));
}

void addUniformTables(std::vector<Table>& tables, const capture::PlayedDraw& draw) {
  const glsl::Interface& program = *draw.program->interface;
  tables.push_back({"Uniforms"});
  for (const glsl::Uniform& uniform : program.uniforms)
    if (uniform.block < 0 && !uniform.type.sampler)
      listUniform(tables.back(), uniform, draw.uniforms,
                  std::ranges::count(draw.record->unsetUniforms, uniform.name) > 0);
  for (size_t block = 0; block < program.blocks.size(); ++block) {
    tables.push_back({fmt::format("Uniform block {}{}", program.blocks[block].name,
                                  draw.blocks[block].empty() ? ", with no buffer" : "")});
    for (const int uniform : program.blocks[block].uniforms)
      listUniform(tables.back(), program.uniforms[uniform], draw.blocks[block], false);
  }
}

}  // namespace

const capture::PlayedDraw* playedAs(const Subject& subject, const Draw& draw) {
  const auto* const captured = dynamic_cast<const CaptureSubject*>(&subject);
  return captured != nullptr ? captured->player().playedAs(draw) : nullptr;
}

std::string nameOfTexture(const Subject& subject, const Texture* texture, std::string_view otherwise) {
  const auto* const captured = dynamic_cast<const CaptureSubject*>(&subject);
  const capture::TextureRecord* const record =
      captured != nullptr ? captured->player().recordOf(texture) : nullptr;
  return record != nullptr ? escaped(record->name) : std::string(otherwise);
}

std::string attributeAt(const glsl::Interface& program, int location) {
  const glsl::LocatedVariable* found = nullptr;  // A matrix or an array has the locations after its own too.
  for (const glsl::LocatedVariable& attribute : program.attributes)
    if (attribute.location <= location && attribute.location > (found != nullptr ? found->location : -1))
      found = &attribute;
  return found != nullptr ? found->name : fmt::format("attribute {}", location);
}

std::vector<std::string> drawLines(const Frame& frame) {
  std::vector<std::string> lines;
  for (const Draw& draw : frame.draws())
    lines.push_back(fmt::format("{}{}: {} {}{}", lines.size(),
                                draw.label.empty() ? "" : fmt::format(" {:?}", draw.label),
                                draw.primitiveCount, kindOf(draw), draw.primitiveCount == 1 ? "" : "s"));
  return lines;
}

std::vector<Table> resourceTables(const FrameCapture& inspected) {
  std::vector<Table> tables{attachmentTable(inspected)};
  if (inspected.frame.draws().empty()) return tables;
  tables.push_back(stateTable(inspected.frame, inspected.draw()));
  if (const capture::PlayedDraw* const draw = playedAs(inspected.subject, inspected.draw())) {
    tables.push_back(attributeTable(*draw->record, *draw->program->interface));
    tables.push_back(
        textureTable(*draw, dynamic_cast<const CaptureSubject&>(inspected.subject).player().capture()));
    addUniformTables(tables, *draw);
  }
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

}  // namespace rastrum::inspector
