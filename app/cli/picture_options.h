#pragma once

#include "app/cli/option_group.h"
#include "app/options.h"

namespace rastrum {

// Adds the options of every command that draws: subject, render settings, camera and picture size.
void addPictureOptions(CLI::App& command, PictureOptions& options);

// Lets MODEL, one of those, be given many times.
CLI::Option* allowManyModels(CLI::App& command, const char* help,
                             const std::function<void(const std::string&)>& add);

}  // namespace rastrum
