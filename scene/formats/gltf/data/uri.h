// The two kinds of URI in a glTF file: data (RFC 2397) and references to files (RFC 3986).
#pragma once

#include "scene/file.h"
#include "scene/formats/asset_finder.h"
#include "scene/formats/gltf/data/json_part.h"

namespace rastrum::gltf {

bool isDataUri(JsonPart uri);
Bytes decodeDataUri(JsonPart uri);
AssetFinder::Result findUri(JsonPart uri, AssetFinder& assets, AssetFinder::Search search);

}  // namespace rastrum::gltf
