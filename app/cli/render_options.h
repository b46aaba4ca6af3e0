#pragma once

#include "app/cli/option_group.h"
#include "app/commands/render.h"

namespace rastrum {

// Adds what `render` has beyond the options of a picture.
void addRenderOptions(CLI::App& command, RenderOptions& options);

}  // namespace rastrum
