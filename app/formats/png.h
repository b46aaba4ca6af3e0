#pragma once

#include "raster/image.h"
#include "raster/thread_pool.h"
#include "scene/file.h"

namespace rastrum {

// A PNG file's bytes, from an image with straight alpha. An opaque image is stored without alpha.
Bytes encodePng(const Image& image, ThreadPool& threads);

// Sixteen bits of grey. A text chunk named depth_scale states the scale.
Bytes encodeDepthPng(const Grid<uint16_t>& depth, double scale);

}  // namespace rastrum
