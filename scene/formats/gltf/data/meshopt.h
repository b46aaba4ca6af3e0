// KHR_meshopt_compression and EXT_meshopt_compression: a buffer view that is stored compressed.
#pragma once

#include "scene/formats/gltf/data/json_part.h"
#include "scene/formats/load_context.h"

namespace rastrum::gltf {

// Whether these bytes use a codec that came after the meshoptimizer which rastrum was built with.
bool needsNewerMeshoptimizer(ByteView source);

// `extension` is the view's own part, and `source` the bytes that it points to.
Bytes decodeMeshopt(ByteView source, JsonPart extension, LoadContext& context);

}  // namespace rastrum::gltf
