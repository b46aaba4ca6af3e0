#include "tests/raster/support/oracle_canvas.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace oracle {
namespace {

using rastrum::BlendEquation;
using rastrum::BlendFactor;
using rastrum::Compare;
using rastrum::Format;
using rastrum::Load;
using rastrum::StencilOp;

bool passes(Compare compare, double incoming, double stored) {
  switch (compare) {
    case Compare::Never: return false;
    case Compare::Less: return incoming < stored;
    case Compare::Equal: return incoming == stored;
    case Compare::LessEqual: return incoming <= stored;
    case Compare::Greater: return incoming > stored;
    case Compare::NotEqual: return incoming != stored;
    case Compare::GreaterEqual: return incoming >= stored;
    case Compare::Always: break;
  }
  return true;
}

void updateStencil(double& value, StencilOp op, const rastrum::StencilState& state) {
  const int stored = int(value);
  const std::array<int, 8> results{
      stored,  0,          state.reference, std::min(stored + 1, 255), std::max(stored - 1, 0),
      ~stored, stored + 1, stored - 1};
  value = uint8_t((results[size_t(op)] & state.writeMask) | (stored & ~state.writeMask));
}

double largest(const glm::dvec4& a) {
  return std::max({std::abs(a.r), std::abs(a.g), std::abs(a.b), std::abs(a.a)});
}

double factor(BlendFactor which, int channel, const glm::dvec4& source, const glm::dvec4& stored,
              const glm::dvec4& constant) {
  if (which == BlendFactor::SourceAlphaSaturate) return channel == 3 ? 1 : std::min(source.a, 1 - stored.a);
  const glm::dvec4 second(source.g, source.b, source.a, source.r);  // See Shading.
  const std::array plain{
      0.0, source[channel], source.a, stored[channel], stored.a, constant[channel], constant.a,
      0.0, second[channel], second.a};
  return int(which) % 2 == 0 ? plain[int(which) / 2] : 1 - plain[int(which) / 2];
}

// A stored value as the product computes with it: a float, and for sRGB within 0.012 %.
Expected fetched(const FormatRule& rule, const Expected& stored) {
  return {stored.value, stored.error + glm::abs(stored.value) * (rule.kind == Kind::Srgb ? 1.2e-4
                                                                 : rule.isInteger()      ? 0
                                                                                         : 3e-7)};
}

Expected blend(const rastrum::BlendState& state, Kind kind, glm::dvec4 source, const Expected& beneath) {
  glm::dvec4 constant = state.constant;
  if (kind != Kind::Float)
    for (glm::dvec4* color : {&source, &constant})
      *color = glm::clamp(*color, kind == Kind::Snorm ? -1.0 : 0.0, 1.0);
  const glm::dvec4& stored = beneath.value;
  const double doubt = largest(beneath.error);
  Expected result;
  for (int i = 0; i < 4; ++i) {
    const rastrum::BlendFunction& function = i == 3 ? state.alpha : state.color;
    const double ofSource = factor(function.source, i, source, stored, constant),
                 ofStored = factor(function.destination, i, source, stored, constant);
    const double a = source[i] * ofSource, b = stored[i] * ofStored;
    result.value[i] = std::array{a + b, a - b, b - a, std::min(source[i], stored[i]),
                                 std::max(source[i], stored[i])}[size_t(function.equation)];
    // Both factors may depend on what is stored.
    const double size = std::abs(source[i]) + std::abs(stored[i]) + doubt;
    result.error[i] = function.equation >= BlendEquation::Min
                          ? beneath.error[i]
                          : std::abs(ofStored) * beneath.error[i] + size * doubt +
                                2e-7 * (size + std::abs(a) + std::abs(b));
    if (std::isnan(result.error[i])) result.error[i] = INFINITY;
  }
  return result;
}

// Takes red, green and blue through a rising function.
Expected alongCurve(double (*curve)(double), Expected color) {
  for (int i = 0; i < 3; ++i) {
    const double value = color.value[i], error = color.error[i];
    color.value[i] = curve(value);
    color.error[i] = std::max(curve(value + error) - curve(value), curve(value) - curve(value - error));
  }
  return color;
}

void writeMasked(Expected& stored, const Expected& incoming, glm::bvec4 mask) {
  stored = {glm::mix(stored.value, incoming.value, mask), glm::mix(stored.error, incoming.error, mask)};
}

bool isWithin(const std::optional<rastrum::Rect>& rect, int x, int y) {
  return !rect || (x >= rect->x && x < rect->x + rect->width && y >= rect->y && y < rect->y + rect->height);
}

template <class Visit>
void forEachSample(glm::ivec2 size, int samples, const Visit& visit) {
  for (int y = 0; y < size.y; ++y)
    for (int x = 0; x < size.x; ++x)
      for (int sample = 0; sample < samples; ++sample) visit(x, y, sample);
}

std::vector<glm::dvec4> readAll(const rastrum::ImageView& image) {
  std::vector<glm::dvec4> all;
  forEachSample(image.size, image.samples,
                [&](int x, int y, int sample) { all.push_back(readPixel(image, x, y, sample)); });
  return all;
}

Expected exactly(const glm::dvec4& value) {
  return {value, glm::dvec4(std::isfinite(value.r + value.g + value.b + value.a) ? 0 : INFINITY)};
}

}  // namespace

std::optional<double> Triangle::depthAt(Point point) const {
  if (!covers(corners, point)) return std::nullopt;
  const auto share = [&](int i, Point a, Point b) {
    return double{depths[i] - depths[0]} * double(doubleArea({corners[0], a, b})) /
           double(doubleArea(corners));
  };
  return depths[0] + share(1, point, corners[2]) + share(2, corners[1], point);
}

bool hasTwoSources(const rastrum::DrawState& state) {
  const rastrum::BlendState& blend = state.attachments.empty() ? state.blend : state.attachments[0].blend;
  return std::max({blend.color.source, blend.color.destination, blend.alpha.source,
                   blend.alpha.destination}) > BlendFactor::SourceAlphaSaturate;
}

glm::dvec4 readPixel(const rastrum::ImageView& image, int x, int y, int sample) {
  const FormatRule& rule = ruleOf(image.format);
  return rule.read(image.first + sample * image.samplePitch + y * image.rowPitch + ptrdiff_t{x} * rule.bytes);
}

template <class Attachment>
void Canvas::load(int index, const Attachment& attachment, Format format, const glm::dvec4& clear) {
  const rastrum::ImageView &target = attachment.target.view, &resolve = attachment.resolve.view;
  Plane& plane = planes_[index] = {&ruleOf(format),
                                   target,
                                   resolve,
                                   attachment.store == rastrum::Store::Keep,
                                   attachment.load == Load::Discard,
                                   readAll(target),
                                   readAll(resolve)};
  plane.samples.assign(place(0, size_.y, 0),
                       plane.rule->stored({attachment.load == Load::Clear ? clear : glm::dvec4(0)}));
  if (attachment.load != Load::Keep) return;
  forEachSample(size_, samples_, [&](int x, int y, int sample) {
    plane.samples[place(x, y, sample)] = exactly(readPixel(target, x, y, sample % target.samples));
  });
}

Canvas::Canvas(const rastrum::RenderPass& pass, glm::ivec2 size) : size_(size), samples_(pass.samples) {
  for (int index = 0; index < kDepth; ++index)
    if (const auto& color = pass.color[index]; color.target)
      load(index, color, color.target.view.format, color.clear);
  load(kDepth, pass.depth, Format::R32f, glm::dvec4(pass.depth.clear));
  load(kStencil, pass.stencil, Format::R8ui, glm::dvec4(pass.stencil.clear));
}

bool Canvas::passesTests(size_t at, float depth, const rastrum::DrawState& state, bool isFront) {
  double &storedDepth = planes_[kDepth].samples[at].value.r,
         &storedStencil = planes_[kStencil].samples[at].value.r;
  const rastrum::StencilState stencil = isFront ? state.stencil : state.backStencil.value_or(state.stencil);
  if (!passes(stencil.compare, stencil.reference & stencil.compareMask,
              int(storedStencil) & stencil.compareMask)) {
    updateStencil(storedStencil, stencil.onFail, stencil);
    return false;
  }
  const bool isNearEnough = passes(state.depth.compare, depth, storedDepth);
  updateStencil(storedStencil, isNearEnough ? stencil.onPass : stencil.onDepthFail, stencil);
  if (isNearEnough && state.depth.write) storedDepth = depth;
  return isNearEnough;
}

void Canvas::writeColor(int index, size_t at, const glm::vec4& color, const rastrum::DrawState& state) {
  const FormatRule& rule = *planes_[index].rule;
  const rastrum::AttachmentState own = index < std::ssize(state.attachments)
                                           ? state.attachments[index]
                                           : rastrum::AttachmentState{state.blend, state.colorMask};
  Expected& stored = planes_[index].samples[at];
  glm::dvec4 source = index % 2 == 0 ? color : glm::vec4(color.g, color.b, color.a, color.r);
  if (rule.isInteger()) {
    source = glm::round(source * 255.0) * std::pow(9, index);
    if (rule.kind == Kind::Uint) source = glm::mod(source, 0x1p32);
    return writeMasked(stored, rule.stored({source}), own.colorMask);
  }
  const auto into = [&](const FormatRule& seen, const Expected& beneath) {
    const bool blends =
        own.blend.color != rastrum::BlendFunction{} || own.blend.alpha != rastrum::BlendFunction{};
    return seen.stored(blends ? blend(own.blend, seen.kind, source, fetched(seen, beneath))
                              : Expected{source});
  };
  if (rule.kind != Kind::Srgb || state.encodesSrgb)
    return writeMasked(stored, into(rule, stored), own.colorMask);
  const FormatRule& bytes =
      ruleOf(planes_[index].target.format == Format::Srgb8 ? Format::Rgb8 : Format::Rgba8);
  writeMasked(stored, alongCurve(lightOf, into(bytes, alongCurve(srgbOf, stored))), own.colorMask);
}

uint64_t Canvas::draw(const Triangle& triangle, const rastrum::DrawState& state, const Shading& shading) {
  const auto& [a, b, c] = triangle.corners;
  const bool isFront =
      (doubleArea(triangle.corners) > 0) == (state.frontFace == rastrum::Winding::CounterClockwise);
  if (state.cull == (isFront ? rastrum::Cull::Front : rastrum::Cull::Back)) return 0;
  const auto [near, far] = state.depthRange;
  unsigned mask = samples_ == 1 ? 1 : state.sampleMask;
  if (samples_ > 1 && state.alphaToCoverage)
    mask &= (1U << std::lround(4 * std::clamp(triangle.color.a, 0.0F, 1.0F))) - 1;

  const glm::ivec2 low = glm::max(glm::ivec2(std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y})) / 256, 0),
                   end = glm::min(glm::ivec2(std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y})) / 256 + 1,
                                  size_);
  uint64_t passed = 0;
  forEachSample(end - low, samples_, [&](int across, int up, int sample) {
    const int x = low.x + across, y = low.y + up;
    if (!isWithin(state.scissor, x, y) || (shading.discardsStripes && (x + y) % 3 == 0) ||
        (mask >> sample & 1) == 0)
      return;
    const std::optional<double> between = triangle.depthAt(samplePoint(x, y, samples_, sample));
    if (!between || (!state.depthClamp && (*between < 0 || *between > 1))) return;
    float depth =
        std::clamp(shading.redIsDepth ? triangle.color.r : float(near + (far - near) * *between), 0.0F, 1.0F);
    if (state.depthClamp) depth = std::clamp(depth, std::min(near, far), std::max(near, far));
    if (!passesTests(place(x, y, sample), depth, state, isFront)) return;
    ++passed;
    for (int index = 0; index < (hasTwoSources(state) ? 1 : kDepth); ++index)
      if (planes_[index].target) writeColor(index, place(x, y, sample), triangle.color, state);
  });
  return passed;
}

void Canvas::clear(const rastrum::ClearRegion& region) {
  forEachSample(size_, samples_, [&](int x, int y, int sample) {
    if (!isWithin(region.scissor, x, y)) return;
    const size_t at = place(x, y, sample);
    for (int index = 0; index < kDepth; ++index)
      if (Plane& plane = planes_[index];
          plane.target && region.color && (region.attachments >> index & 1) != 0)
        writeMasked(plane.samples[at], plane.rule->stored({*region.color}), region.colorMask);
    if (region.depth) planes_[kDepth].samples[at].value.r = *region.depth;
    if (region.stencil)
      updateStencil(planes_[kStencil].samples[at].value.r, StencilOp::Replace,
                    {.reference = *region.stencil, .writeMask = region.stencilMask});
  });
}

Expected Canvas::result(int index, const rastrum::ImageView& image, int x, int y, int sample) const {
  const Plane& plane = planes_[index];
  const int count = image.samples == samples_ || index >= kDepth || plane.rule->isInteger() ? 1 : samples_;
  if (count == 1 && &ruleOf(image.format) == plane.rule) return plane.samples[place(x, y, sample)];
  Expected mean;
  for (int each = sample; each < sample + count; ++each) {
    const Expected one = fetched(*plane.rule, plane.samples[place(x, y, each)]);
    mean = {mean.value + one.value / double(count), mean.error + one.error / double(count)};
  }
  return ruleOf(image.format).stored(mean);
}

Canvas::Verdict Canvas::judge(double depthTolerance) const {
  Verdict verdict;
  const auto check = [&](int index, const rastrum::ImageView& image, const std::vector<glm::dvec4>& before,
                         bool isWritten, bool mayBeLeft) {
    auto next = before.begin();
    forEachSample(image.size, image.samples, [&](int x, int y, int sample) {
      const Expected old = exactly(*next++);
      Expected expected = isWritten && x < size_.x && y < size_.y ? result(index, image, x, y, sample) : old;
      if (index == kDepth) expected.error += depthTolerance;
      ++verdict.compared;
      verdict.loose += largest(expected.error) > 0.1;
      const glm::dvec4 found = readPixel(image, x, y, sample);
      if (expected.allows(found) ||
          (mayBeLeft && old.allows(found) && expected.value == planes_[index].rule->stored({}).value))
        return;
      if (verdict.wrong++ > 0) return;
      const auto text = [](const glm::dvec4& v) { return fmt::format("({} {} {} {})", v.r, v.g, v.b, v.a); };
      verdict.firstWrong = fmt::format("attachment {} in {} has {} at {},{}, sample {}, and not {} within {}",
                                       index, name(image.format), text(found), x, y, sample,
                                       text(expected.value), text(expected.error));
    });
  };
  for (int index = 0; index <= kStencil; ++index) {
    const Plane& plane = planes_[index];
    check(index, plane.target, plane.targetBefore, plane.isStored, plane.mayBeLeft);
    check(index, plane.resolve, plane.resolveBefore, true, false);
  }
  return verdict;
}

}  // namespace oracle
