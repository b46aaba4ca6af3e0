// The built-in pictures. Shaders draw them when they are needed, so they take no room in the binary and have
// the same bytes everywhere.
#pragma once

#include "raster/renderer.h"
#include "raster/texture.h"

namespace rastrum {

// A mountain lake at sunset. The sun is low between -X and +Z, and the moon is towards +X.
CubeTexture::Faces<Image> defaultSky(Renderer& renderer);

// A chequered card with a letter F, which shows any flip or turn.
Image testCard(Renderer& renderer);

// A white flower on black, to multiply another texture by.
Image flowerMask(Renderer& renderer);

// The wide code behind them.
template <Simd>
void paintSkyFace(Frame& frame, int face);
template <Simd>
void paintTestCard(Frame& frame);
template <Simd>
void paintFlowerMask(Frame& frame);

}  // namespace rastrum
