// Workloads that each load one stage. Their unit is the pixel, and their colours are functions of the
// position on the screen, so that every pixel of the right picture is known.
#include <cmath>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/geometric.hpp>
#include <numeric>

#include "bench/builders.h"

namespace rastrum::bench {
namespace {

constexpr glm::dvec2 kScreen(1920, 1080);
constexpr glm::dvec3 kBlack(0), kPaint(0.2, 0.4, 0.8);

glm::dvec3 gradient(glm::dvec2 at) { return {0.1 + 0.8 * at / kScreen, 0.5}; }

// Visible z runs from -1, the farthest, to 1. The first material is white.
Workload onScreen() {
  Workload workload{.view = {.viewToClip = glm::ortho(0.0, kScreen.x, 0.0, kScreen.y, -1.0, 1.0)}};
  addMaterial(*workload.model, {});
  workload.model->scenes.resize(1);
  return workload;
}

void addColored(Primitive& primitive, glm::dvec2 at, double z = 0) {
  primitive.positions.emplace_back(at, z);
  primitive.colors.emplace_back(gradient(at), 1);
}

// A texture across the screen. Red and green tell the position. Blue is a checkerboard of single texels,
// which tells the filter.
struct Chart {
  TextureUse addTo(Model& model) const {
    return addTexture(model, side, [&](glm::dvec2 uv) {
      return glm::dvec3(zigzag(uv), (int(uv.x * side) + int(uv.y * side)) % 2);
    });
  }

  double uvPerPixel() const { return texelsPerPixel / side; }

  glm::dvec3 operator()(glm::dvec2 at) const {
    const glm::dvec2 odd = zigzag((at * texelsPerPixel - 0.5) / 2.0);
    return {zigzag(at * uvPerPixel()), texelsPerPixel >= 2 ? 0.5 : odd.x + odd.y - 2 * odd.x * odd.y};
  }

  int side;
  double texelsPerPixel;
};

int addScreenQuad(Model& model, const Material& material, double uvPerPixel = 0) {
  Primitive quad = grid({1, 1}, [&](Primitive& primitive, glm::dvec2 share) {
    primitive.positions.emplace_back(share * kScreen, 0);
    primitive.uvSets[0].emplace_back(share * kScreen * uvPerPixel);
  });
  quad.material = addMaterial(model, material);
  return addMesh(model, std::move(quad));
}

Workload flatFill() {
  Workload workload = onScreen();
  place(*workload.model, addScreenQuad(*workload.model, {.baseColor = {kPaint, 1}}));
  workload.expected = [](glm::dvec2) { return kPaint; };
  return workload;
}

Workload texturedFill(const Chart& chart, int samples) {
  Workload workload = onScreen();
  Model& model = *workload.model;
  place(model, addScreenQuad(model, {.baseColorTexture = chart.addTo(model)}, chart.uvPerPixel()));
  workload.samples = samples;
  workload.expected = chart;
  return workload;
}

// Each texel holds its own direction. The view is wide enough to take in five faces.
Workload cubeFill(int side) {
  const auto colorOf = [](const glm::dvec3& direction) { return glm::normalize(direction) * 0.5 + 0.5; };
  auto sky = std::make_shared<Sky>();
  for (int face = 0; face < kCubeFaces; ++face) {
    Image& image = sky->faces[face] = Image({side, side});
    for (int y = 0; y < side; ++y)
      for (int x = 0; x < side; ++x)
        image(x, y) =
            Rgba8(colorOf(cubeDirection(face, (glm::dvec2(x, y) + 0.5) / double(side))) * 255.0 + 0.5, 255);
  }
  Workload workload = onScreen();
  workload.settings.sky = sky;
  workload.view.viewToClip = glm::frustum(-1.92, 1.92, -1.08, 1.08, 1.0, 10.0);
  workload.expected = [=](glm::dvec2 at) { return colorOf({(at - kScreen / 2.0) / 500.0, -1}); };
  return workload;
}

Workload blendedFill() {
  constexpr int kLayers = 8;
  constexpr double kAlpha = 0.2;
  Workload workload = onScreen();
  const int quad =
      addScreenQuad(*workload.model, {.baseColor = {kPaint, kAlpha}, .alphaMode = AlphaMode::Blend});
  for (int layer = 0; layer < kLayers; ++layer) place(*workload.model, quad);
  workload.pixels = kLayers * kScreen.x * kScreen.y;
  workload.expected = [](glm::dvec2) { return kPaint * (1 - std::pow(1 - kAlpha, kLayers)); };
  return workload;
}

// Only the nearest layer is not tinted.
Workload overdraw(int textureSide, bool nearestFirst) {
  constexpr int kLayers = 16;
  Workload workload = onScreen();
  Model& model = *workload.model;
  const Chart chart{textureSide, 0.5};
  const TextureUse texture = chart.addTo(model);
  const int nearest = addScreenQuad(model, {.baseColorTexture = texture}, chart.uvPerPixel());
  const int other =
      addScreenQuad(model, {.baseColor = {kPaint, 1}, .baseColorTexture = texture}, chart.uvPerPixel());
  for (int turn = 0; turn < kLayers; ++turn) {
    const int layer = nearestFirst ? turn : kLayers - 1 - turn;
    place(model, layer == 0 ? nearest : other, {0, 0, -0.05 * layer});
  }
  workload.pixels = kLayers * kScreen.x * kScreen.y;
  workload.expected = chart;
  return workload;
}

// Up to `most` triangles of one area tile the lower left of the screen.
Workload triangles(double area, double most) {
  const glm::dvec2 region =
      glm::round(kScreen * std::min(std::sqrt(area * most / (kScreen.x * kScreen.y)), 1.0));
  const glm::ivec2 cells = glm::max(glm::round(region / std::sqrt(2 * area)), 1.0);
  Workload workload = onScreen();
  Model& model = *workload.model;
  place(model, addMesh(model, grid(cells, [&](Primitive& mesh, glm::dvec2 share) {
                         addColored(mesh, share * region);
                       })));
  workload.pixels = region.x * region.y;
  workload.expected = [=](glm::dvec2 at) {
    return at.x < region.x && at.y < region.y ? gradient(at) : kBlack;
  };
  return workload;
}

// All triangles but the last face away, so the vertices are nearly all the work.
Workload vertices() {
  Workload workload = onScreen();
  Primitive mesh = grid({999, 999}, [](Primitive& made, glm::dvec2 share) {
    addColored(made, glm::dvec2(1 - share.x, share.y) * kScreen);
  });
  mesh.indices.insert(mesh.indices.end(), {999, 899, 100999});
  place(*workload.model, addMesh(*workload.model, std::move(mesh)));
  workload.expected = [](glm::dvec2 at) {
    return at.x / kScreen.x + at.y / kScreen.y < 100.0 / 999 ? gradient(at) : kBlack;
  };
  workload.outliers = 1e-5;
  return workload;
}

// Every column of cells rises through the near plane, or falls through it, at its middle.
Workload clipping() {
  constexpr glm::ivec2 kCells(120, 90);
  Workload workload = onScreen();
  place(*workload.model, addMesh(*workload.model, grid(kCells, [&](Primitive& mesh, glm::dvec2 share) {
    addColored(mesh, share * kScreen, 2 * zigzag(share * (kCells.x / 2.0)).x);
  })));
  workload.pixels = kScreen.x * kScreen.y / 2;
  workload.expected = [=](glm::dvec2 at) {
    return zigzag(at / kScreen * (kCells.x / 2.0)).x < 0.5 ? gradient(at) : kBlack;
  };
  return workload;
}

// Diagonals of 12 pixels, each four pixels from the next.
Workload lines() {
  constexpr int kLength = 12, kSpacing = 4;
  Workload workload = onScreen();
  Primitive mesh{.topology = Topology::Lines};
  for (int y = 0; y < int(kScreen.y); y += kLength)
    for (int x = -kLength; x < int(kScreen.x); x += kSpacing)
      for (const int along : {0, kLength}) addColored(mesh, glm::dvec2(x, y) + (along + 0.5));
  place(*workload.model, addMesh(*workload.model, std::move(mesh)));
  workload.pixels = kScreen.x * kScreen.y / kSpacing;
  workload.expected = [](glm::dvec2 at) {
    return (int(at.x) - int(at.y)) % kSpacing == 0 ? gradient(at) : kBlack;
  };
  return workload;
}

// One pixel in four, in a scattered order.
Workload points() {
  constexpr int64_t kAcross = 960, kCount = kAcross * 540, kStride = 320387;
  static_assert(std::gcd(kCount, kStride) == 1);
  Workload workload = onScreen();
  Primitive mesh{.topology = Topology::Points};
  for (int64_t turn = 0; turn < kCount; ++turn) {
    const int64_t index = turn * kStride % kCount, row = index / kAcross;
    addColored(mesh, glm::dvec2(index % kAcross, row) * 2.0 + 0.5);
  }
  place(*workload.model, addMesh(*workload.model, std::move(mesh)));
  workload.pixels = kCount;
  workload.expected = [](glm::dvec2 at) {
    return int(at.x) % 2 + int(at.y) % 2 == 0 ? gradient(at) : kBlack;
  };
  return workload;
}

// A draw for each square of 10x10 pixels, in one of seven colours.
Workload draws(int rows) {
  constexpr int kSide = 10, kColors = 7, kAcross = 192;
  const auto colorOf = [](int index) {
    return kPaint + 0.1 * glm::dvec3(index % kColors, 0, -index % kColors);
  };
  Workload workload = onScreen();
  Model& model = *workload.model;
  for (int color = 0; color < kColors; ++color) {
    Primitive square =
        grid({1, 1}, [](Primitive& mesh, glm::dvec2 share) { mesh.positions.emplace_back(share, 0); });
    square.material = addMaterial(model, {.baseColor = {colorOf(color), 1}});
    addMesh(model, std::move(square));
  }
  for (int row = 0; row < rows; ++row)
    for (int column = 0; column < kAcross; ++column)
      place(model, (row * kAcross + column) % kColors, glm::dvec3(column, row, 0) * double{kSide}, kSide);
  workload.pixels = rows * kAcross * kSide * kSide;
  workload.expected = [=](glm::dvec2 at) {
    return at.y < rows * kSide ? colorOf(int(at.y) / kSide * kAcross + int(at.x) / kSide) : kBlack;
  };
  return workload;
}

}  // namespace

std::vector<WorkloadEntry> stageWorkloads() {
  constexpr double kMillion = 1e6, kBetweenLevels = 2.83;
  constexpr int kSide = kUsualTextureSide;
  const auto textured = [](double texelsPerPixel, int samples) {
    return [=](int side) { return texturedFill({side, texelsPerPixel}, samples); };
  };
  const auto tiled = [](double area, double most) { return [=](int) { return triangles(area, most); }; };
  return {
      {"fill-flat", "one colour on every pixel", [](int) { return flatFill(); }},
      {"fill-bilinear", "a magnified texture", textured(0.5, 1), kSide},
      {"fill-trilinear", "a texture between two mip levels", textured(kBetweenLevels, 1), kSide},
      {"fill-cube", "a cube map across five faces", cubeFill, kSide / 2},
      {"fill-blended", "8 blended layers", [](int) { return blendedFill(); }},
      {"fill-multisampled", "a magnified texture at 4 samples", textured(0.5, 4), kSide},
      {"overdraw-near-first", "16 textured layers from front to back",
       [](int side) { return overdraw(side, true); }, kSide},
      {"overdraw-far-first", "16 textured layers from back to front",
       [](int side) { return overdraw(side, false); }, kSide},
      {"triangles-0.1px", "triangles of a tenth of a pixel", tiled(0.1, kMillion)},
      {"triangles-1px", "triangles of one pixel", tiled(1, kMillion)},
      {"triangles-1px-few", "a tenth as many of them", tiled(1, kMillion / 10)},
      {"triangles-10px", "triangles of 10 pixels", tiled(10, kMillion)},
      {"triangles-100px", "triangles of 100 pixels", tiled(100, kMillion)},
      {"triangles-10000px", "triangles of 10,000 pixels", tiled(1e4, kMillion)},
      {"triangles-screen", "two triangles that fill the screen", tiled(4 * kMillion, kMillion)},
      {"vertices", "a million vertices whose triangles face away", [](int) { return vertices(); }},
      {"clipping", "triangles that all cross the near plane", [](int) { return clipping(); }},
      {"lines", "lines of 12 pixels", [](int) { return lines(); }},
      {"points", "points in a scattered order", [](int) { return points(); }},
      {"draws", "draws of two triangles", [](int) { return draws(100); }},
      {"draws-few", "a tenth as many of them", [](int) { return draws(10); }},
  };
}

}  // namespace rastrum::bench
