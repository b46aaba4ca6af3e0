// Linking: from a program object's shaders to what a draw runs (section 2.12.3).
#pragma once

#include "gl/programs/program_objects.h"

namespace rastrum::gl {

// With every uniform zero, or as the source sets it. Throws an Error whose message is the program's log.
std::shared_ptr<Executable> linkExecutable(const ProgramObject& program);

// For Executable::contestedUnit.
std::optional<int> findContestedUnit(const Executable& executable);

// Throws GL_INVALID_OPERATION if a draw could not run it.
void validateExecutable(const Executable& executable);

}  // namespace rastrum::gl
