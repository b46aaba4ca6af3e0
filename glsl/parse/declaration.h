// What a shader declares at global scope, in GLSL's own terms. SPIR-V has lost some of them.
#pragma once

#include <string>
#include <vector>

#include "glsl/program.h"

namespace rastrum::glsl {

// A variable or a member, with its type.
struct Shape {
  std::string name;
  Type type;               // Unless it has members.
  std::string structName;  // Empty for a block, whose own name is `name`.
  std::vector<Shape> members;
  int arraySize = 0;  // 0 if it is no array.
  int precision = 0;
  bool isRowMajor = false;
};

enum class Storage : uint8_t { Input, Output, Uniform, Block };

struct Declaration : Shape {
  Storage storage = Storage::Uniform;
  int location = -1;
  int blockPacking = 0;  // Only compared: every block is laid out as std140.
  bool hasInstanceName = false;
  bool isFlat = false, isCentroid = false;
  bool isMentioned = false;  // "Statically used", be it in code that never runs.
};

}  // namespace rastrum::glsl
