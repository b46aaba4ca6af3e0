// One function for each parser. Any input must give an Error, or something that can be drawn.
#pragma once

#include "scene/file.h"

namespace rastrum::fuzz {

void camera(ByteView bytes);
void capture(ByteView bytes);
void gltf(ByteView bytes);
void hdr(ByteView bytes);
void image(ByteView bytes);
void ktx2(ByteView bytes);
void mtl(ByteView bytes);
void obj(ByteView bytes);
void options(ByteView bytes);  // The values on a command line, and the results that --baseline names.
void ply(ByteView bytes);
void stl(ByteView bytes);

}  // namespace rastrum::fuzz
