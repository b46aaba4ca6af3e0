#include <random>

#include "glsl/limits.h"
#include "tests/glsl/support/sources.h"

namespace rastrum::test {

TEST_CASE("an extension of GLSL ES 1.00 works once it is enabled") {
  for (const auto& [extension, code] :
       {std::pair{"GL_OES_standard_derivatives", "void main() { gl_FragColor = dFdx(gl_FragCoord); }"},
        {"GL_EXT_frag_depth", "void main() { gl_FragDepthEXT = 0.5; }"},
        {"GL_EXT_shader_texture_lod",
         "uniform sampler2D s; void main() { gl_FragColor = texture2DLodEXT(s, vec2(0), 1.0); }"},
        {"GL_EXT_shadow_samplers",
         "uniform lowp sampler2DShadow s; void main() { gl_FragColor.r = shadow2DEXT(s, vec3(0)); }"},
        {"GL_OES_texture_3D",
         "uniform lowp sampler3D s; void main() { gl_FragColor = texture3D(s, vec3(0)); }"}}) {
    CHECK(linkLog("void main() {}", fmt::format("#extension {} : require\n{}", extension, code)) == "");
    CHECK_FALSE(glsl::Shader(glsl::Stage::Fragment, code).isValid());
  }
}

TEST_CASE("a shader may use the names of functions that only extensions and later versions have") {
  const glsl::Program program = linked(es300("uniform vec3 imageLoad; float average(vec3 v) { return v.x; } "
                                             "void main() { gl_Position.x = average(imageLoad); }"),
                                       es300("void main() {}"));
  CHECK(program.interface().uniforms.at(0).name == "imageLoad");
  CHECK(linkLog("vec4 texture(sampler2D s, vec2 at) { return texture2D(s, at); } void main() {}",
                "void main() {}") == "");
}

TEST_CASE("any built-in function of constants can initialize a constant") {
  CHECK(fragmentLog(
            "const mat2 a = transpose(mat2(1, 2, 3, 4)), b[2] = mat2[2](a, a); const mat2 c = inverse(b[1]);",
            "const float d = uintBitsToFloat(1u); const float e = 2.0 * d; color = vec4(c * e);") == "");
  CHECK(fragmentLog("const int n = 2; float f(const mat2 m) { float a[n]; return determinant(m); }") == "");
}

TEST_CASE("in GLSL ES 1.00 a loop may index gl_FragData, and a name may have two underscores") {
  const std::string loop = "for (int a__b = 0; a__b < 2; ++a__b) gl_FragData[a__b] = vec4(1);";
  CHECK(linkLog("void main() {}", "void main() {" + loop + "}") == "");
  checkSays(linkLog("void main() {}", "void main() {" + loop + "missing; }"), "'missing'");
  checkSays(fragmentLog("uniform int i; out vec4 colors[2];", "colors[i] = vec4(1);"), "variable indexing");
}

TEST_CASE("an empty statement is enough after the last label of a switch") {
  CHECK(fragmentLog("uniform int i;", "switch (i) { default: ; } switch (i) { case 0: {} }") == "");
}

TEST_CASE("recursion fails to compile, and a missing function fails to link") {
  CHECK_FALSE(glsl::Shader(glsl::Stage::Vertex, "void f() { f(); } void main() { f(); }").isValid());
  for (const char* source : {"", "void f() {}", "void f(); void main() { f(); }"}) {
    CHECK(glsl::Shader(glsl::Stage::Vertex, source).isValid());
    checkSays(linkLog(source, "void main() {}"), "vertex shader cannot be linked");
  }
}

TEST_CASE("a short source that stands for something huge is refused") {
  checkSays(fragmentLog("#define a0 x\n" + repeated(40, "#define a{0} a{1} a{1}\n"), "a40"), "tokens");
  checkSays(fragmentLog("struct S0 { float a; };" + repeated(30, "struct S{0} {{ S{1} a, b; }};")),
            "members");
  checkSays(
      fragmentLog(
          "struct S0 { float a; }; const S0 k0 = S0(1.0);" +
          repeated(20,
                   "struct S{0} {{ S{1} a[4]; }}; const S{0} k{0} = S{0}(S{1}[](k{1}, k{1}, k{1}, k{1}));")),
      "too large");
  checkSays(fragmentLog("void f0() { color += 1.0; }" + repeated(40, "void f{0}() {{ f{1}(); f{1}(); }}"),
                        "f40();"),
            "inlined");
  checkSays(fragmentLog("", "float a[2000000000]; a[0] = 1.0;"), "components");
  checkSays(fragmentLog("", "float a[500000]; color = vec4(a == a);"), "compares");
}

TEST_CASE("what is too long or too deep is refused") {
  const auto nested = [](const char* open, const char* close) {
    return repeated(300, open) + "1" + repeated(300, close);
  };
  checkSays(fragmentLog(std::string(glsl::kMaxSourceBytes, ' ')), "bytes");
  checkSays(fragmentLog("", nested("(", ")")), "brackets are nested");
  checkSays(fragmentLog("#if " + nested("(", ")") + "\n#endif"), "expression is nested");
  checkSays(fragmentLog("#define f(x) x", nested("f(", ")")), "macros are nested");
  checkSays(fragmentLog("struct S0 { float a; };" + repeated(40, "struct S{0} {{ S{1} a; }};")),
            "structs are nested");
  checkSays(fragmentLog("", "color" + repeated(1500, "+ color") + ";"), "operators are nested");
  checkSays(fragmentLog("", "color" + repeated(5000, ", color") + ";"), "operators");
  checkSays(fragmentLog("", repeated(glsl::kMaxInScope + 1, ";")), "a scope has");
  checkSays(fragmentLog("void f() {}", repeated(glsl::kMaxCalls + 1, "f();")), "calls");
  CHECK(fragmentLog("", "color = color" + repeated(500, "+ color") + ";") == "");
}

TEST_CASE("a shader with words changed at random either compiles or says why not") {
  const std::vector<std::string> words{"\n#define f(a, b) a ## b\n",
                                       "struct",
                                       "S",
                                       "{",
                                       "vec2",
                                       "a",
                                       "[",
                                       "2",
                                       "]",
                                       ";",
                                       "}",
                                       ";",
                                       "\n#if",
                                       "defined",
                                       "(",
                                       "f",
                                       ")",
                                       "\n",
                                       "uniform",
                                       "S",
                                       "s",
                                       ";",
                                       "\n#endif\n",
                                       "const",
                                       "float",
                                       "k",
                                       "=",
                                       "sinh",
                                       "(",
                                       "f",
                                       "(",
                                       "1",
                                       ",",
                                       ".0",
                                       ")",
                                       "/*",
                                       "*/",
                                       ")",
                                       ";"};
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::string source;
    for (const std::string& word : words)
      source += (random() % 30 == 0 ? words[random() % words.size()] : word) + " ";
    const glsl::Shader shader(glsl::Stage::Vertex, es300(source + "\nvoid main() {}"));
    CHECK_MESSAGE((shader.isValid() || shader.log().find("ERROR") != std::string::npos), source);
  }
}

}  // namespace rastrum::test
