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
  if (context.isDesktop())
    for (const Chapter* chapter : allChapters())
      if (chapter->desktopState != nullptr)
        if (std::optional<StateValue> value = chapter->desktopState(context, name, index))
          return std::move(*value);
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
constexpr auto& GetDoublev = getState<GLdouble>;
constexpr auto& GetBooleani_v = getIndexedState<GLboolean>;
constexpr auto& GetIntegeri_v = getIndexedState<GLint>;
constexpr auto& GetInteger64i_v = getIndexedState<GLint64>;

struct ContextStrings {
  explicit ContextStrings(const Context& context)
      : extensions(fmt::to_string(fmt::join(allExtensions(context), " "))) {
    if (!context.isDesktop()) return;
    const auto [major, minor] = context.version();
    version = fmt::format("{}.{} ({} Profile) rastrum " RASTRUM_VERSION, major, minor,
                          context.isCore() ? "Core" : "Compatibility");
    language = fmt::format("{}.{}0", major, minor);
  }

  std::string version = "OpenGL ES 3.0 rastrum " RASTRUM_VERSION, language = "OpenGL ES GLSL ES 3.00",
              extensions;
};

// Programs keep them for longer than the context.
template <Api kApi>
const ContextStrings& lastingStrings(const Context& context) {
  static const auto& kStrings = *new ContextStrings(context);
  return kStrings;
}

const char* stringNamed(const Context& context, GLenum name) {
  const ContextStrings& strings = context.isCore()      ? lastingStrings<Api::Core>(context)
                                  : context.isDesktop() ? lastingStrings<Api::Compatibility>(context)
                                                        : lastingStrings<Api::Es>(context);
  switch (name) {
    case GL_VENDOR: return "The rastrum authors";
    case GL_RENDERER: return "rastrum";
    case GL_VERSION: return strings.version.c_str();
    case GL_SHADING_LANGUAGE_VERSION: return strings.language.c_str();
    case GL_EXTENSIONS:
      require(!context.isCore(), GL_INVALID_ENUM,
              "the core profile lists its extensions through glGetStringi");
      return strings.extensions.c_str();
    default: refuseEnum("string's name", name);
  }
}

const GLubyte* GetString(Context& context, GLenum name) {
  return reinterpret_cast<const GLubyte*>(stringNamed(context, name));
}

const GLubyte* GetStringi(Context& context, GLenum name, GLuint index) {
  if (name != GL_EXTENSIONS) refuseEnum("list of strings", name);
  const auto extensions = allExtensions(context);
  require(index < extensions.size(), GL_INVALID_VALUE, "there are only {} extensions", extensions.size());
  return reinterpret_cast<const GLubyte*>(extensions[index]);
}

GLenum GetError(Context& context) { return std::exchange(context.error, GL_NO_ERROR); }

std::optional<StateValue> versionState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  switch (name) {
    case GL_MAJOR_VERSION: return context.version().major;
    case GL_MINOR_VERSION: return context.version().minor;
    case GL_NUM_EXTENSIONS: return allExtensions(context).size();
    case GL_CONTEXT_FLAGS: return context.flags;
    default: return std::nullopt;
  }
}

std::optional<StateValue> desktopContextState(Context& context, GLenum name, std::optional<GLuint> index) {
  if (index) return std::nullopt;
  const Surface* const surface = context.framebuffers.drawSurface.get();
  switch (name) {
    case GL_CONTEXT_PROFILE_MASK:
      return context.isCore() ? GL_CONTEXT_CORE_PROFILE_BIT : GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    case GL_DOUBLEBUFFER:
      return context.framebuffers.draw->name == 0 && surface != nullptr && surface->isDoubleBuffered;
    case GL_STEREO: return false;
    default: return std::nullopt;
  }
}

const EntryPoint kStateQueryCalls[] = {
    RASTRUM_CALL(GetBooleanv),        RASTRUM_CALL(GetIntegerv),          RASTRUM_CALL(GetInteger64v),
    RASTRUM_CALL(GetFloatv),          RASTRUM_CALL(GetIntegeri_v),        RASTRUM_CALL(GetInteger64i_v),
    RASTRUM_CALL(GetString),          RASTRUM_CALL(GetStringi),           RASTRUM_CALL(GetError),
    RASTRUM_DESKTOP_CALL(GetDoublev), RASTRUM_DESKTOP_CALL(GetBooleani_v)};

}  // namespace

template <class T>
void StateValue::writeTo(T* out) const {
  if (out == nullptr) return;
  for (const double value : values) {
    if constexpr (std::is_same_v<T, GLboolean>)
      *out++ = value != 0;
    else if constexpr (std::is_floating_point_v<T>)
      *out++ = T(value);
    else
      *out++ = nearestInteger<T>(kind == Kind::Normalized ? value * INT32_MAX : value);
  }
}

template void StateValue::writeTo(GLboolean*) const;
template void StateValue::writeTo(GLint*) const;
template void StateValue::writeTo(GLuint*) const;
template void StateValue::writeTo(GLint64*) const;
template void StateValue::writeTo(GLuint64*) const;
template void StateValue::writeTo(GLfloat*) const;
template void StateValue::writeTo(GLdouble*) const;

const Chapter kStateQueries{kStateQueryCalls, versionState, desktopContextState};

}  // namespace rastrum::gl
