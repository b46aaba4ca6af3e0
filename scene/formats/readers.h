// One reader per format. Their errors name the part at fault, and readModel adds the file's name.
#pragma once

#include "scene/formats/load_context.h"

namespace rastrum {

Model readGltf(ByteView bytes, LoadContext& context);  // Both .gltf and .glb.
Model readObj(ByteView bytes, LoadContext& context);
Model readPly(ByteView bytes, LoadContext& context);
Model readStl(ByteView bytes, LoadContext& context);

}  // namespace rastrum
