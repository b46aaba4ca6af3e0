// The man page and the shells' completion, made from the options themselves.
#pragma once

#include "app/cli/option_group.h"

namespace rastrum {

// `rastrum manual man|bash|zsh` prints one of them.
void addManualCommand(CLI::App& app);

}  // namespace rastrum
