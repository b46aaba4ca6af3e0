#pragma once

#include "app/cli/option_group.h"
#include "app/options.h"

namespace rastrum {

// Adds the options of every command that draws: subject, render settings, camera and picture size.
void addPictureOptions(CLI::App& command, PictureOptions& options);

}  // namespace rastrum
