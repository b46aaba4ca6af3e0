#pragma once

#include "app/commands/render.h"
#include "app/option_group.h"

namespace rastrum {

// Adds what `render` has beyond the options of a picture.
void addRenderOptions(CLI::App& command, RenderOptions& options);

}  // namespace rastrum
