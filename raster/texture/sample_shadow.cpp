// Percentage-closer filtering: compare first, then filter the answers (OpenGL 4.6, section 8.23.1).
#include "raster/error.h"
#include "raster/shader/texture_functions.h"
#include "raster/tile/depth_stencil.h"

namespace rastrum {
RASTRUM_WIDE_BEGIN

Float texture(const ShadowSampler& sampler, const Vec3& position) {
  if (sampler.depth == nullptr || sampler.depth->empty())
    throw Error("a shader read a ShadowSampler that has no depth image; set keepDepth on its framebuffer");
  const Grid<float>& depth = *sampler.depth;
  const glm::vec2 size = depth.size();
  const Comparison comparison(sampler.compare);
  const Int reference = depthBits(saturate(position.z));

  const Vec2 texel = saturate(position.xy()) * size - (sampler.filter == Filter::Linear ? 0.5F : 0.0F);
  const Vec2 corner = floor(texel), share = texel - corner;
  Float passes[4];
  for (int tap = 0; tap < 4; ++tap) {
    const Int x = clamp(truncateInRange(corner.x) + tap % 2, 0, depth.width() - 1);
    const Int y = clamp(truncateInRange(corner.y) + tap / 2, 0, depth.height() - 1);
    const Float stored = gather(depth.pixels().data(), (depth.height() - 1 - y) * depth.width() + x);
    passes[tap] = select(comparison(reference, depthBits(stored)), 1.0F, 0.0F);
    if (sampler.filter == Filter::Nearest) return passes[0];
  }
  return mix(mix(passes[0], passes[1], share.x), mix(passes[2], passes[3], share.x), share.y);
}

RASTRUM_WIDE_END
}  // namespace rastrum
