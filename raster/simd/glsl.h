// GLSL's types, operators and built-in functions on 16 lanes: chapter 8 of GLSL ES 3.00, but for textures.
#pragma once

#include "raster/simd/int_vectors.h"
#include "raster/simd/matrices.h"
#include "raster/simd/packing.h"
#include "raster/simd/relational.h"
#include "raster/simd/vectors.h"
