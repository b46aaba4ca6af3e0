// One render pass, sample by sample: load, the per-fragment operations in order, and store (OpenGL 4.6,
// chapters 17 and 18).
#pragma once

#include <vector>

#include "raster/frame.h"
#include "tests/raster/support/oracle.h"
#include "tests/raster/support/oracle_formats.h"

namespace oracle {

struct Triangle {
  std::array<Point, 3> corners;
  std::array<float, 3> depths;  // From 0 at the near plane to 1 at the far one.
  glm::vec4 color;

  // None unless it covers that point.
  std::optional<double> depthAt(Point point) const;
};

// What the fragment shader does with a triangle's colour. Odd attachments get its channels turned one place
// to the left. An integer attachment n gets 255 times each, rounded, and times 9^n.
struct Shading {
  bool discardsStripes = false;  // Fragments whose x + y is a multiple of 3.
  bool redIsDepth = false;
};

// Whether the first attachment is blended with the second output, which is then of floats.
bool hasTwoSources(const rastrum::DrawState& state);

glm::dvec4 readPixel(const rastrum::ImageView& image, int x, int y, int sample = 0);

class Canvas {
 public:
  // Make it before the product draws the pass, and ask for the verdict afterwards.
  Canvas(const rastrum::RenderPass& pass, glm::ivec2 size);

  // Returns how many samples passed.
  uint64_t draw(const Triangle& triangle, const rastrum::DrawState& state, const Shading& shading = {});
  void clear(const rastrum::ClearRegion& region);

  struct Verdict {
    int wrong = 0, compared = 0;
    int loose = 0;  // Roundings that could go either way have added up to more than a tenth.
    std::string firstWrong;
  };
  Verdict judge(double depthTolerance = 0) const;

 private:
  static constexpr int kDepth = rastrum::kMaxColorAttachments, kStencil = kDepth + 1;

  struct Plane {
    const FormatRule* rule = nullptr;
    rastrum::ImageView target, resolve;
    bool isStored = false, mayBeLeft = false;
    std::vector<glm::dvec4> targetBefore, resolveBefore;
    std::vector<Expected> samples;
  };

  template <class Attachment>
  void load(int index, const Attachment& attachment, rastrum::Format format, const glm::dvec4& clear);
  bool passesTests(size_t at, float depth, const rastrum::DrawState& state, bool isFront);
  void writeColor(int index, size_t at, const glm::vec4& color, const rastrum::DrawState& state);
  Expected result(int index, const rastrum::ImageView& image, int x, int y, int sample) const;
  size_t place(int x, int y, int sample) const { return (size_t(y) * size_.x + x) * samples_ + sample; }

  glm::ivec2 size_;
  int samples_;
  std::array<Plane, kStencil + 1> planes_;
};

}  // namespace oracle
