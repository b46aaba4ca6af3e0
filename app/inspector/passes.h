// A subject's picture may take several passes: shadow maps, what lies behind glass, or all those of a
// capture. The inspector looks at one at a time.
#pragma once

#include "app/subject/subject.h"

namespace rastrum::inspector {

struct PassChoice {
  std::optional<size_t> number;  // By default, the one that makes the picture.
  int layer = 0;

  bool operator==(const PassChoice&) const = default;
};

struct PassEntry {
  // As in: 0 "shadow map": 2048x2048, 3 draws. Control characters are escaped.
  std::string text(size_t number) const;

  std::string name;
  glm::ivec2 size;
  int samples, layers;
  size_t draws;
  bool isInner;  // The subject draws it for itself, so its camera and its matrices are not this pass's.
};

// Which of them a frame is.
struct PassPlace {
  bool isInner() const { return number < all.size() && all[number].isInner; }

  std::span<const PassEntry> all;
  size_t number = 0;
  int layer = 0;
};

// Records what `render` would. If the scene drops every draw as out of view, it records them all the same.
void recordForInspection(Subject& subject, Frame& frame);

// In the order in which they are drawn. This draws all but the last.
std::vector<PassEntry> listPasses(Subject& subject, Renderer& renderer, Framebuffer& target);

// Draws the passes before the chosen one, and hands that to `visit`, recorded but not drawn. Throws if there
// is no such pass.
void inspectPass(Subject& subject, Renderer& renderer, Framebuffer& target, std::span<const PassEntry> passes,
                 const PassChoice& choice, const std::function<void(Frame&, const PassPlace&)>& visit);

}  // namespace rastrum::inspector
