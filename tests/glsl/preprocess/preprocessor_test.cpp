#include "glsl/preprocess/preprocessor.h"

#include <sstream>

#include "tests/glsl/support/sources.h"

namespace rastrum::test {
namespace {

// The tokens that come out, without spaces or directives; or the log.
std::string preprocessed(const std::string& source, int highestVersion = 300) {
  std::string log, tokens;
  const std::optional<std::string> text = glsl::preprocess(source, highestVersion, log);
  std::istringstream lines(text.value_or(""));
  for (std::string line; std::getline(lines, line);)
    if (!line.starts_with('#')) tokens += line;
  std::erase(tokens, ' ');
  return text ? tokens : log;
}

}  // namespace

TEST_CASE("an expansion is read again, but no macro expands within itself") {
  CHECK(preprocessed("#define a b + a\n#define b a c\na") == "ac+a");
  CHECK(preprocessed("#define f(x) g\n#define g(x) [x]\nf(1)(f(2))") == "[g]");
  CHECK(preprocessed("#define f(x) x + x\nf(f(1)) f") == "1+1+1+1f");
  CHECK(preprocessed("#define f (x)\nf(1)") == "(x)(1)");
}

TEST_CASE("arguments end at commas outside brackets, may be empty, and may fill several lines") {
  CHECK(preprocessed("#define swap(a, b) b a\nswap((1, 2),\n 3) swap(, 4)") == "3(1,2)4");
  checkSays(preprocessed("#define f(a, b) a\nf(1)"), "0:2: `f` takes 2 arguments, not 1");
}

TEST_CASE("## joins arguments as they were written, and must make one token") {
  const std::string join = "#define one 1\n#define one2 joined\n#define join(a, b) a ## b\n";
  CHECK(preprocessed(join + "join(one, 2) join(, one)") == "joined1");
  checkSays(preprocessed(join + "join(/, /)"), "not one token");
}

TEST_CASE("a condition has the operators of C, with their precedence") {
  for (const std::string condition :
       {"1 + 2 * 3 == 7", "8 - 4 - 2 == 2", "(1 << 2 + 1) == 8", "(6 & 3 ^ 1 | 8) == 11",
        "-7 / 2 == -3 && -7 % 2 == -1", "~0 == -1 && !0", "0x1e+1 == 31 && 010 == 8", "1 || unknown / 0",
        "defined GL_ES && !defined(unknown)", "0x80000000 / -1 < 0"})
    CHECK_MESSAGE(preprocessed("#if " + condition + "\nyes\n#else\nno\n#endif") == "yes", condition);
  for (const std::string condition : {"", "unknown", "1 / 0", "1.0", "(1", "1 1", "++1", "defined"})
    checkSays(preprocessed("#if " + condition + "\n#endif"), "ERROR: 0:1:");
}

TEST_CASE("only the first true branch is taken, and what is skipped is not looked at") {
  CHECK(preprocessed("#if 0\n#error\n#if $\n#else\na\n#endif\n#elif 1\nb\n#elif $\nc\n#else\nd\n#endif") ==
        "b");
  for (const char* source : {"#if 1", "#endif", "#if 1\n#else\n#else\n#endif", "#ifdef a b\n#endif"})
    checkSays(preprocessed(source), "ERROR");
}

TEST_CASE("comments, joined lines and #line all count toward a line's number") {
  CHECK(preprocessed("/*\n*/ a\\\r\nb __LINE__ // \\\nc\r__LINE__\n#line 70 2\n__LINE__,__FILE__") ==
        "ab3570,2");
  checkSays(fragmentLog("#line 70 2\n/*\n*/\nfloat a = missing;"), "2:72: 'missing'");
}

TEST_CASE("a macro can be defined again only as it was, and those of GLSL not at all") {
  CHECK(preprocessed("#define a 1 + 2\n#define a  1 /**/ + 2\na") == "1+2");
  for (const char* source : {"#define a 1 + 2\n#define a 1+2", "#define GL_mine", "#undef __LINE__"})
    checkSays(preprocessed(source), "ERROR");
}

TEST_CASE("the versions are 100 and 300 es, and #version comes first") {
  CHECK(preprocessed("__VERSION__") == "100");
  CHECK(preprocessed("\n// A comment.\n#version 300 es\n__VERSION__") == "300");
  checkSays(preprocessed("#version 310 es"), "`310 es` is not supported");
  checkSays(preprocessed("#version 300 es", 100), "not supported");
  checkSays(preprocessed("int a;\n#version 100"), "must come first");
}

TEST_CASE("only the extensions that work are defined, or can be required") {
  CHECK(preprocessed("GL_EXT_frag_depth GL_OES_EGL_image_external") == "1GL_OES_EGL_image_external");
  checkSays(preprocessed("#extension GL_EXT_gpu_shader5 : require"), "not supported");
  const glsl::Shader shader(glsl::Stage::Vertex, "#extension GL_EXT_gpu_shader5 : enable\nvoid main() {}");
  CHECK(shader.isValid());
  checkSays(shader.log(), "WARNING: 0:1:");
}

}  // namespace rastrum::test
