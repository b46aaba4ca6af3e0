// glGet*, glGetString and glGetError (OpenGL ES 3.0, sections 6.1.1, 6.1.2, 6.1.6 and 2.5).
#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <utility>

#include "gl/core/chapters.h"
#include "gl/core/driver.h"

namespace rastrum::gl {
namespace {

template <class Integer>
Integer nearestInteger(double value) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value)) return 0;
  if (value >= double(Limits::max())) return Limits::max();
  return Integer(std::max(std::round(value), double(Limits::min())));
}

StateValue findState(Context& context, GLenum name, std::optional<GLuint> index) {
  for (const Chapter* chapter : allChapters())
    if (chapter->state != nullptr)
      if (std::optional<StateValue> value = chapter->state(context, name, index)) return std::move(*value);
  refuseEnum(index ? "indexed state" : "state", name);
}

template <class T>
void getState(Context& context, GLenum name, T* out) {
  findState(context, name, std::nullopt).writeTo(out);
}

template <class T>
void getIndexedState(Context& context, GLenum name, GLuint index, T* out) {
  findState(context, name, index).writeTo(out);
}

constexpr auto& GetBooleanv = getState<GLboolean>;
constexpr auto& GetIntegerv = getState<GLint>;
constexpr auto& GetInteger64v = getState<GLint64>;
constexpr auto& GetFloatv = getState<GLfloat>;
constexpr auto& GetIntegeri_v = getIndexedState<GLint>;
constexpr auto& GetInteger64i_v = getIndexedState<GLint64>;

const char* stringNamed(GLenum name) {
  static const auto& kExtensions = *new std::string(fmt::format("{}", fmt::join(allExtensions(), " ")));
  switch (name) {
    case GL_VENDOR: return "The rastrum authors";
    case GL_RENDERER: return "rastrum";
    case GL_VERSION: return "OpenGL ES 3.0 rastrum " RASTRUM_VERSION;
    case GL_SHADING_LANGUAGE_VERSION: return "OpenGL ES GLSL ES 3.00";
    case GL_EXTENSIONS: return kExtensions.c_str();
    default: refuseEnum("string's name", name);
  }
}

const GLubyte* GetString(Context&, GLenum name) {
  return reinterpret_cast<const GLubyte*>(stringNamed(name));
}

const GLubyte* GetStringi(Context&, GLenum name, GLuint index) {
  if (name != GL_EXTENSIONS) refuseEnum("list of strings", name);
  const auto extensions = allExtensions();
  require(index < extensions.size(), GL_INVALID_VALUE, "there are only {} extensions", extensions.size());
  return reinterpret_cast<const GLubyte*>(extensions[index]);
}

GLenum GetError(Context& context) { return std::exchange(context.error, GL_NO_ERROR); }

std::optional<StateValue> versionState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  switch (name) {
    case GL_MAJOR_VERSION: return 3;
    case GL_MINOR_VERSION: return 0;
    case GL_NUM_EXTENSIONS: return allExtensions().size();
    case GL_CONTEXT_FLAGS: return context.flags;
    default: return std::nullopt;
  }
}

const EntryPoint kStateQueryCalls[] = {
    RASTRUM_CALL(GetBooleanv), RASTRUM_CALL(GetIntegerv),   RASTRUM_CALL(GetInteger64v),
    RASTRUM_CALL(GetFloatv),   RASTRUM_CALL(GetIntegeri_v), RASTRUM_CALL(GetInteger64i_v),
    RASTRUM_CALL(GetString),   RASTRUM_CALL(GetStringi),    RASTRUM_CALL(GetError)};

}  // namespace

template <class T>
void StateValue::writeTo(T* out) const {
  if (out == nullptr) return;
  for (const double value : values) {
    if constexpr (std::is_same_v<T, GLboolean>)
      *out++ = value != 0;
    else if constexpr (std::is_same_v<T, GLfloat>)
      *out++ = GLfloat(value);
    else
      *out++ = nearestInteger<T>(kind == Kind::Normalized ? value * INT32_MAX : value);
  }
}

template void StateValue::writeTo(GLboolean*) const;
template void StateValue::writeTo(GLint*) const;
template void StateValue::writeTo(GLuint*) const;
template void StateValue::writeTo(GLint64*) const;
template void StateValue::writeTo(GLfloat*) const;

const Chapter kStateQueries{kStateQueryCalls, versionState};

}  // namespace rastrum::gl
