// Whole passes against the oracle: formats, load and store, and every per-fragment operation.
#include <doctest/doctest.h>

#include <deque>

#include "tests/raster/support/pipeline_shaders.h"

namespace rastrum::test {
namespace {

// Whole 255ths, which the blend of bytes takes exactly. Some are outside 0 to 1.
glm::vec4 randomColor(Random& random) {
  glm::vec4 color;
  for (int i = 0; i < 4; ++i) color[i] = float(random.between(-30, 285)) / 255;
  return color;
}

float randomEighths(Random& random, int low = 0, int high = 8) {
  return float(random.between(low, high)) / 8;
}

glm::bvec4 randomMask(Random& random) {
  if (random.oneIn(6)) return glm::bvec4{random.oneIn(2), random.oneIn(2), random.oneIn(2), random.oneIn(2)};
  return glm::bvec4(!random.oneIn(16));
}

Rect randomRect(Random& random, glm::ivec2 size) {
  return {random.between(-9, size.x / 2), random.between(-9, size.y / 2), random.between(0, size.x + 9),
          random.between(0, size.y + 9)};
}

AttachmentState randomOutput(Random& random) {
  const auto function = [&] {
    return BlendFunction{random.upTo(BlendFactor::SourceAlphaSaturate),
                         random.upTo(BlendFactor::SourceAlphaSaturate), random.upTo(BlendEquation::Max)};
  };
  AttachmentState state{.colorMask = randomMask(random)};
  if (random.oneIn(4))
    state.blend = {.color = function(), .alpha = function(), .constant = randomColor(random)};
  if (random.oneIn(4)) state.blend = random.oneIn(4) ? kPremultipliedBlend : kAlphaBlend;
  if (state.blend.mixesAs(kAlphaBlend) && !random.oneIn(3))
    state.blend.alpha = random.oneIn(2) ? kAlphaBlend.color : kAdditiveBlend.alpha;
  if (random.oneIn(12))
    state.blend.alpha =
        state.blend.color = {random.oneIn(2) ? BlendFactor::One : BlendFactor::SourceAlpha, BlendFactor::One};
  return state;
}

StencilState randomStencil(Random& random) {
  const auto op = [&] { return random.upTo(StencilOp::DecrementWrap); };
  const auto mask = [&] { return random.oneIn(2) ? uint8_t(255) : random.byte(); };
  return {random.upTo(Compare::Always), uint8_t(random.between(-1, 2)), mask(), mask(), op(), op(), op()};
}

// A draw or a clear. Many are opaque, so that deferred runs alternate with the other routes.
struct RandomStep {
  RandomStep(Random& random, glm::ivec2 size, bool hasAlpha) {
    if (random.oneIn(8)) {
      clear = {.attachments = random.byte(), .colorMask = randomMask(random), .stencilMask = random.byte()};
      if (!random.oneIn(3)) clear->scissor = randomRect(random, size);
      if (!random.oneIn(3)) clear->color = glm::dvec4(random.color() / uint8_t(128));
      if (random.oneIn(2)) clear->depth = randomEighths(random);
      if (random.oneIn(2)) clear->stencil = random.byte();
      return;
    }
    chooseState(random, size, hasAlpha);
    const int reach = 256 << random.between(0, 7);
    for (int count = random.between(1, reach < 2000 ? 100 : 6); count > 0; --count) {
      const float depth = randomEighths(random, -1, 9);
      const oracle::Triangle triangle{
          randomCorners(random, size, reach), {depth, depth, depth}, randomColor(random)};
      triangles.add(triangle, size, float(1 << random.between(0, 3)));
    }
  }

  void chooseState(Random& random, glm::ivec2 size, bool hasAlpha) {
    const AttachmentState common = randomOutput(random);
    state = {.depthClamp = random.oneIn(4),
             .cull = random.oneIn(2) ? Cull::None : random.upTo(Cull::Front),
             .frontFace = random.upTo(Winding::Clockwise),
             .alphaToCoverage = random.oneIn(8) && hasAlpha,
             .blend = common.blend,
             .colorMask = common.colorMask,
             .encodesSrgb = !random.oneIn(4)};
    for (int count = random.oneIn(3) ? random.between(1, 8) : 0; count > 0; --count)
      outputs.push_back(randomOutput(random));
    state.attachments = outputs;
    if (random.oneIn(10)) {
      BlendState& first = outputs.empty() ? state.blend : outputs[0].blend;
      for (BlendFactor* const factor :
           {&first.color.source, &first.color.destination, &first.alpha.destination})
        if (random.oneIn(2)) *factor = BlendFactor(int(BlendFactor::SecondColor) + random.between(0, 3));
    }
    if (random.oneIn(5)) state.depthRange = {randomEighths(random), randomEighths(random)};
    if (random.oneIn(2)) state.depth = {.compare = random.upTo(Compare::Always), .write = !random.oneIn(4)};
    if (random.oneIn(4)) state.scissor = randomRect(random, size);
    if (random.oneIn(8)) state.sampleMask = random.byte();
    if (random.oneIn(4)) state.stencil = randomStencil(random);
    if (random.oneIn(6)) state.backStencil = randomStencil(random);
    if (random.oneIn(4)) state.query = &query;
    shading = {random.oneIn(5), random.oneIn(8)};
  }

  std::optional<ClearRegion> clear;
  Triangles triangles;
  DrawState state;
  std::vector<AttachmentState> outputs;
  oracle::Shading shading;
  OcclusionQuery query;
  uint64_t expectedSamples = 0;
};

// Owns images of every kind that can be drawn into.
class RandomImages {
 public:
  RandomImages(Random& random, glm::ivec2 size, bool mayBeLarger)
      : random_(random), size_(size), mayBeLarger_(mayBeLarger) {}

  RenderTarget make(Format format, int samples = 1) {
    const glm::ivec2 size =
        mayBeLarger_ ? size_ + glm::ivec2{random_.between(0, 5), random_.between(0, 5)} : size_;
    if (samples > 1 && random_.oneIn(2))
      return textures_.emplace_back(TextureDescription{TextureType::Multisample, format, size});
    if (oracle::ruleOf(format).bytes == 4 && random_.oneIn(2)) return {grids_.emplace_back(size), format};
    const TextureType type = size.x == size.y ? TextureType::Cube
                                              : std::array{TextureType::TwoD, TextureType::Array,
                                                           TextureType::ThreeD}[random_.between(0, 2)];
    const int level = random_.between(0, 1), layers = type == TextureType::TwoD ? 1 : 4;
    Texture& texture =
        textures_.emplace_back(TextureDescription{type, format, size << level, layers, level + 1});
    return {texture, level, random_.between(0, texture.layerCount(level) - 1)};
  }

  Format format(std::optional<oracle::Kind> like = {}) {
    for (;;) {
      const Format chosen = oracle::allFormats()[random_.between(0, int(oracle::allFormats().size()) - 1)];
      if (!like)
        return random_.oneIn(4) ? std::array{Format::Rgba8, Format::Srgb8Alpha8}[random_.between(0, 1)]
                                : chosen;
      const bool wantsIntegers = like == oracle::Kind::Uint || like == oracle::Kind::Sint;
      if (wantsIntegers ? oracle::ruleOf(chosen).kind == like : !oracle::ruleOf(chosen).isInteger())
        return chosen;
    }
  }

 private:
  Random& random_;
  glm::ivec2 size_;
  bool mayBeLarger_;
  std::deque<Texture> textures_;
  std::deque<Grid<uint32_t>> grids_;
};

void chooseLoadsAndStores(Random& random, RenderPass& pass) {
  forEachAttachment(pass, [&](auto& attachment) {
    attachment.load = random.oneIn(8)                        ? Load::Discard
                      : attachment.target && random.oneIn(2) ? Load::Keep
                                                             : Load::Clear;
    attachment.store = random.oneIn(6) ? Store::Discard : Store::Keep;
  });
  for (ColorAttachment& color : pass.color) {
    color.clear = randomColor(random);
    if (oracle::ruleOf(color.target.view.format).isInteger())
      color.clear = glm::round(color.clear * (random.oneIn(2) ? 200 : 4e9));
  }
  pass.depth.clear = randomEighths(random, 3);
  pass.stencil.clear = uint8_t(random.between(-1, 1));
}

void checkRandomDraws(Random& random, Renderer& renderer, const RenderPass& pass, glm::ivec2 size, int count,
                      oracle::Canvas::Verdict& total) {
  oracle::Canvas canvas(pass, size);
  std::deque<RandomStep> steps;
  renderer.render(pass, [&](Frame& frame) {
    while (std::ssize(steps) < count) {
      RandomStep& step =
          steps.emplace_back(random, size, !oracle::ruleOf(pass.color[0].target.view.format).isInteger());
      if (step.clear) {
        frame.clearRegion(*step.clear);
        canvas.clear(*step.clear);
        continue;
      }
      paint(frame, step.triangles, step.state, step.shading);
      for (const oracle::Triangle& triangle : step.triangles.list)
        step.expectedSamples += canvas.draw(triangle, step.state, step.shading);
    }
  });
  const oracle::Canvas::Verdict verdict = canvas.judge();
  CHECK_MESSAGE(verdict.wrong == 0, verdict.firstWrong);
  for (const RandomStep& step : steps)
    if (step.state.query != nullptr) CHECK(step.query.samples.load() == step.expectedSamples);
  total.compared += verdict.compared / 16;
  total.loose += verdict.loose / 16;
}

// Draws a few triangles twice, loading the first result, into the bottom left of an image.
template <class Pixel>
Grid<Pixel> drawnTwice(Renderer& renderer, glm::ivec2 size, int spareColumns) {
  Random random(1);
  Grid<Pixel> image(size + glm::ivec2(spareColumns, 0)), drawn(size);
  for (const Load load : {Load::Clear, Load::Keep}) {
    Triangles triangles;
    for (int i = 0; i < 6; ++i)
      triangles.add({randomCorners(random, size, 60000), {}, randomColor(random)}, size);
    renderer.render({.color = {{{image, load, {0.1, 0.2, 0.3, 0.4}}}}, .size = size},
                    [&](Frame& frame) { paint(frame, triangles, {}); });
  }
  for (int y = 0; y < size.y; ++y) std::copy_n(&image(0, y), size.x, &drawn(0, y));
  return drawn;
}

}  // namespace

TEST_CASE("the oracle describes every format") { CHECK(oracle::allFormats().size() == kFormats.size()); }

TEST_CASE("any sequence of draws, with any state, gives the bytes of drawing each fragment in order") {
  oracle::Canvas::Verdict total;
  for (uint32_t seed = 0; seed < seeds(60); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Framebuffer target({random.between(30, 110), random.between(30, 110)},
                       {seed % 2 == 0 ? 1 : 4, !random.oneIn(3)});
    const RenderPass pass =
        target.pass({randomColor(random), randomEighths(random, 4), uint8_t(random.between(-1, 1))});
    checkRandomDraws(random, *everyRenderer()[seed / 6 % everyRenderer().size()], pass, target.size(),
                     seed % 3 == 0 ? random.between(1, 4) : 24, total);
  }
  CHECK(total.loose == 0);
}

TEST_CASE("passes load, blend, resolve and store any attachments in any formats as the oracle does") {
  oracle::Canvas::Verdict total;
  for (uint32_t seed = 0; seed < seeds(150); ++seed) {
    CAPTURE(seed);
    Random random(seed);
    // Most cross a tile's edge one way. A square is a cube's face.
    const int length = random.between(1, 140), breadth = random.between(1, 12);
    const glm::ivec2 size =
        std::array<glm::ivec2, 3>{{{length, breadth}, {breadth, length}, glm::ivec2(2 * breadth)}}[seed % 3];
    RenderPass pass{.samples = seed % 2 == 0 ? 1 : 4};
    if (random.oneIn(3)) pass.size = size;
    RandomImages images(random, size, pass.size.has_value());
    const auto attach = [&](auto& attachment, Format format, bool hasTarget, bool mayResolve) {
      if (hasTarget) attachment.target = images.make(format, pass.samples);
      if (mayResolve && random.oneIn(5))
        attachment.resolve = images.make(images.format(oracle::ruleOf(format).kind));
    };
    const int rarity = random.between(1, 8), sure = random.oneIn(2) ? 0 : random.between(0, 7);
    for (int index = 0; index < kMaxColorAttachments; ++index)
      if (index == sure || random.oneIn(rarity)) attach(pass.color[index], images.format(), true, true);
    attach(pass.depth, Format::Depth, !random.oneIn(3), true);
    attach(pass.stencil, Format::Stencil, random.oneIn(2), true);

    for (int turn = 0; turn < 3; ++turn) {
      CAPTURE(turn);
      chooseLoadsAndStores(random, pass);
      checkRandomDraws(random, *everyRenderer()[seed / 6 % everyRenderer().size()], pass, size,
                       random.between(0, 7), total);
    }
  }
  CHECK(total.loose < total.compared / 50);
}

TEST_CASE(
    "a large target whose rows are aligned, and so bypass the cache, gets the same bytes as any other") {
  for (Renderer* renderer : everyRenderer()) {
    CHECK((drawnTwice<Rgba8>(*renderer, {1040, 1021}, 0) == drawnTwice<Rgba8>(*renderer, {1040, 1021}, 1)));
    CHECK(
        (drawnTwice<glm::vec4>(*renderer, {516, 515}, 0) == drawnTwice<glm::vec4>(*renderer, {516, 515}, 1)));
  }
}

TEST_CASE("the sign of a NaN reaches no attachment and no depth") {
  const glm::ivec2 size(6, 5);
  const auto bytesWith = [&](Renderer& renderer, Format format, float nan, int variant) {
    Texture color({.format = format, .size = size}), depth({.format = Format::Depth, .size = size});
    Triangles triangles;
    triangles.add({{{{0, 0}, {1500, 0}, {0, 1200}}}, {}, {nan, 0.5F, nan, variant % 2 == 0 ? nan : 0.5F}},
                  size);
    const BlendFunction least{.equation = BlendEquation::Min};
    const BlendFunction byConstant{BlendFactor::ConstantColor, BlendFactor::OneMinusConstantAlpha};
    const std::array<BlendState, 4> blends{
        {{}, kAlphaBlend, {least, least}, {byConstant, byConstant, LogicOp::Copy, glm::vec4(nan)}}};
    renderer.render(
        {.color = {{{.target = color, .clear = {0.5, nan, 1, 1}}}},
         .depth = {.target = depth, .clear = nan},
         .samples = 4},
        [&](Frame& frame) {
          frame.clearRegion({.scissor = Rect{0, 0, 2, 2}, .color = glm::dvec4(nan), .depth = nan});
          paint(frame, triangles,
                {.alphaToCoverage = variant == 2, .depth = {Compare::Always}, .blend = blends[variant / 2]},
                {.redIsDepth = true});
          paint(frame, triangles,
                {.depth = kNoDepthTest, .blend = kAlphaBlend, .blendOrder = BlendOrder(variant % 2)});
        });
    std::vector<std::byte> bytes;
    for (const Texture* image : {&color, &depth})
      for (int y = 0; y < size.y; ++y)
        bytes.insert(bytes.end(), image->view().at(0, y), image->view().at(size.x, y));
    return bytes;
  };
  for (const Format format : oracle::allFormats()) {
    if (oracle::ruleOf(format).isInteger()) continue;
    CAPTURE(name(format));
    for (int variant = 0; variant < 8; ++variant) {
      const std::vector<std::byte> expected = bytesWith(*everyRenderer()[0], format, NAN, variant);
      for (Renderer* renderer : everyRenderer())
        CHECK((bytesWith(*renderer, format, -NAN, variant) == expected));
    }
  }
}

TEST_CASE(
    "a region that is cleared to a NaN depth gets depth 0, as a whole attachment does, and its colour") {
  Picture target({3, 3});
  everyRenderer()[0]->render(target.pass(),
                             [](Frame& frame) { frame.clearRegion({.color = glm::dvec4(1), .depth = NAN}); });
  CHECK(target.color == Image({3, 3}, Rgba8(255)));
  CHECK(target.depth == Grid<float>({3, 3}, 0));
}

}  // namespace rastrum::test
