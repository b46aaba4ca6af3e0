#include "raster/trace/replay.h"

#include <algorithm>
#include <bit>

#include "raster/error.h"
#include "raster/geometry/culled.h"
#include "raster/schedule/partial_render.h"

namespace rastrum::trace {

Replay::Replay(const Frame& frame, const Part& part)
    : frame(frame), pass(frame.pass()), draws(frame.draws().begin(), frame.draws().end()), part_(part) {
  forEachAttachment(pass, [](auto& attachment) {
    attachment.store = Store::Discard;
    attachment.resolve = {};
  });
  for (size_t index = 0; index < draws.size(); ++index) {
    draws[index].state.query = nullptr;
    if (index < part.firstDraw || index > part.lastDraw)
      draws[index].vertexCount = draws[index].primitiveCount = 0;
  }
}

void Replay::run(std::optional<glm::ivec2> onlyPixel) {
  std::optional<int> onlyTile;
  if (onlyPixel) onlyTile = TileGrid(frame.size()).index(*onlyPixel / kTileSide);
  runPipeline(frame, draws, pass, this, onlyTile);
}

Framebuffer Replay::runToPicture(std::optional<glm::ivec2> onlyPixel) {
  Framebuffer picture(frame.size(), {.keepDepth = !onlyPixel});
  const RenderPass into = picture.pass();
  pass.color[0].resolve = {picture.color(), shownFormat(pass.color[0].target.view.format)};
  pass.depth.resolve = into.depth.target;
  run(onlyPixel);
  if (Texture* depth = into.depth.target.texture) depth->endDrawing(0, 0);
  return picture;
}

void Replay::drawValuesInto(Measured& out) {
  // In a pass of depth alone, what writes that is in front.
  const bool drawsColor =
      std::ranges::any_of(frame.draws(), [](const Draw& draw) { return (draw.writtenAttachments & 1) != 0; });
  pass.samples = 1;
  pass.color = {{{.target = out.values}, {.target = out.draws, .clear = glm::dvec4(-1)}}};
  for (Draw& draw : draws) {
    draw.state.blend = {};
    draw.state.attachments = {};
    draw.state.blendOrder = BlendOrder::Submission;
    draw.state.colorMask =
        glm::bvec4(drawsColor ? (draw.writtenAttachments & 1) != 0 : draw.state.depth.write);
    draw.configure({.size = frame.size(),
                    .attachments = 0b11,
                    .integerAttachments = 0b10,
                    .firstFormat = Format::Rgba32f});
  }
}

void Replay::runGeometry() {
  drawsTiles_ = false;
  run();
}

LaneBits Replay::culled(const ObservedPrimitives& primitives) {
  return lanesWithin(part_, indexOf(primitives.draw), primitives);
}

LaneBits lanesWithin(const Part& part, size_t draw, const ObservedPrimitives& primitives) {
  const std::pair first(part.firstDraw, part.firstPrimitive), last(part.lastDraw, part.lastPrimitive);
  LaneBits within = 0;
  for (int lane = 0; lane < primitives.count; ++lane) {
    const std::pair here(draw, primitives.first + (primitives.arePieces ? 0 : lane));
    within |= LaneBits(first <= here && here <= last) << lane;
  }
  return within;
}

const Draw& drawAt(const Frame& frame, size_t draw) {
  if (draw >= frame.draws().size())
    throw Error("there is no draw {}: the frame has {}", draw, frame.draws().size());
  return frame.draws()[draw];
}

std::optional<Fate> fateOf(const ObservedPrimitives& primitives, int lane) {
  const Culled& culled = primitives.culled;
  const auto isIn = [lane](LaneBits set) { return (set >> lane & 1) != 0; };
  if (isIn(culled.visible)) return Fate::Binned;
  if (isIn(culled.needsClipping)) return std::nullopt;
  if (isIn(culled.facesAway)) return Fate::FacesAway;

  const int corners = primitives.cornerCount();
  glm::vec2 low(INFINITY), high(-INFINITY);
  int32_t anyCode = 0, everyCode = -1;
  for (int corner = 0; corner < corners; ++corner) {
    const float* words = recordAt(primitives.records, primitives.corners[corners * lane + corner])->word;
    const int32_t code = std::min(std::bit_cast<int32_t>(words[3]), 0);
    anyCode |= code;
    everyCode &= code;
    low = glm::min(low, {words[0], words[1]});
    high = glm::max(high, {words[0], words[1]});
  }
  if (isIn(culled.outside)) {
    if ((anyCode & kNotFinite) != 0) return Fate::NotFinite;
    if ((everyCode >> int(ClipPlane::Near) & 1) != 0) return Fate::BeforeNear;
    return (everyCode >> int(ClipPlane::Far) & 1) != 0 ? Fate::BeyondFar : Fate::OffScreen;
  }
  const glm::vec2 start = primitives.draw.bounds.min * kSubpixels,
                  end = (primitives.draw.bounds.max + 1) * kSubpixels;
  if (high.x < start.x || high.y < start.y || low.x > end.x || low.y > end.y) return Fate::OffScreen;
  return isIn(culled.degenerate) ? Fate::NoArea : Fate::BetweenSamples;
}

void LaneWatch::named(std::string_view name, std::span<const FloatLanes> components) {
  Value& value = named_.emplace_back(Value{std::string(name), int(components.size())});
  for (int i = 0; i < value.components; ++i) value.value[i] = components[i][lane_];
}

void LaneWatch::read(const WatchedRead& read) {
  if (reads_ == nullptr) return;
  TextureRead& out = reads_->emplace_back(
      TextureRead{read.texture, read.face[lane_], {read.u[lane_], read.v[lane_]}, read.levelOfDetail[lane_]});
  const int finer = int(read.usedLevel[lane_]);
  const float share = read.usedLevel[lane_] - float(finer);
  for (int step = 0; step < (share > 0 ? 2 : 1); ++step) {
    const MipLevel& level = read.texture->level(finer + step);
    const WatchedLevel& watched = read.levels[step];
    const int index = int(watched.texel[lane_]) - level.start;
    out.taps.push_back(
        {finer + step,
         {index % level.pitch - 1, index / level.pitch - out.face * (int(level.height) + 2) - 1},
         {watched.fractionX[lane_], watched.fractionY[lane_]},
         step == 0 ? 1 - share : share});
  }
}

std::vector<Value> varyingValues(const Draw& draw, const FloatLanes* varyings, int lane) {
  std::vector<Value> values;
  for (const Varying& varying : draw.shader.program->varyings) {
    if ((draw.shader.usedVaryings & varying.bits()) == 0) continue;
    Value& value = values.emplace_back(Value{std::string(varying.name), varying.floats});
    for (int i = 0; i < varying.floats; ++i) value.value[i] = valueOf(varying, varyings, i, lane);
  }
  return values;
}

glm::vec4 texelValue(const Texture& texture, int level, int face, glm::ivec2 texel) {
  glm::vec4 value;
  copyPixels({texture.view(level, face).at(texel.x, texel.y), 0, {1, 1}, texture.format()},
             {reinterpret_cast<std::byte*>(&value), 0, {1, 1}, Format::Rgba32f});
  return value;
}

}  // namespace rastrum::trace
