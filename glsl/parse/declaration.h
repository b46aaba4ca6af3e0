// What a shader declares at global scope, in GLSL's own terms. SPIR-V has lost some of them.
#pragma once

#include <string>
#include <vector>

#include "glsl/program.h"

namespace rastrum::glsl {

// A member has those of its struct or block too.
struct Qualifiers {
  bool isFlat = false, isCentroid = false, isNoPerspective = false;
};

// A variable or a member, with its type.
struct Shape {
  std::string name;
  Type type;               // Unless it has members.
  std::string structName;  // Empty for a block, whose own name is `name`.
  std::vector<Shape> members;
  int arraySize = 0;  // 0 if it is no array.
  int precision = 0;
  bool isRowMajor = false;
  Qualifiers interpolation;
};

enum class Storage : uint8_t { Input, Output, Uniform, Block };

// A geometry shader's input is described as it is for one vertex. cache/entries.cpp lists these members.
struct Declaration : Shape {
  // The members of a block without an instance name are global names.
  bool isNameless() const { return isBlock && !hasInstanceName; }

  Storage storage = Storage::Uniform;
  int location = -1, index = -1, binding = -1;
  int blockPacking = 0;  // Only compared: every block is laid out as std140.
  bool isBlock = false, hasInstanceName = false;
  bool isInvariant = false;
  bool isMentioned = false;          // "Statically used", be it in code that never runs.
  std::vector<int32_t> initializer;  // A uniform's scalars, if the source gives them.
};

// The one built-in block, which is among the declarations if a shader uses it or declares it again.
constexpr std::string_view kPerVertex = "gl_PerVertex";

struct FragCoordLayout {
  bool operator==(const FragCoordLayout&) const = default;

  bool startsAtTop = false, hasWholeCentres = false;
};

}  // namespace rastrum::glsl
