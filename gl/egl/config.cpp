#include "gl/egl/config.h"

namespace rastrum::egl {
namespace {

constexpr auto kConfigs = [] {
  constexpr std::pair<GLenum, GLenum> kColors[] = {
      {GL_RGBA8, GL_SRGB8_ALPHA8}, {GL_RGB8, GL_SRGB8}, {GL_RGB565, GL_NONE}};
  std::array<Config, 18> configs{};
  EGLint count = 0;
  for (const auto& [color, srgbColor] : kColors)
    for (const int samples : {1, 4})
      for (const GLenum depthStencil : {GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT24, GL_NONE}) {
        configs[count] = {count + 1, color, srgbColor, depthStencil, samples};
        ++count;
      }
  return configs;
}();

auto propertiesOf(const Display& display, const Config& config) {
  using enum Match;
  constexpr EGLint kApis = EGL_OPENGL_BIT | EGL_OPENGL_ES2_BIT | EGL_OPENGL_ES3_BIT;
  const gl::InternalFormat& color = *gl::findInternalFormat(config.color);
  const gl::InternalFormat* const depth = gl::findInternalFormat(config.depthStencil);
  const bool hasWindows = suitsWindows(display, config), isMultisampled = config.samples > 1;
  return std::to_array<Property>({
      {EGL_CONFIG_ID, config.id, Exact},
      {EGL_BUFFER_SIZE, color.redBits + color.greenBits + color.blueBits + color.alphaBits},
      {EGL_RED_SIZE, color.redBits},
      {EGL_GREEN_SIZE, color.greenBits},
      {EGL_BLUE_SIZE, color.blueBits},
      {EGL_ALPHA_SIZE, color.alphaBits},
      {EGL_LUMINANCE_SIZE, 0},
      {EGL_ALPHA_MASK_SIZE, 0},
      {EGL_DEPTH_SIZE, depth != nullptr ? depth->depthBits : 0},
      {EGL_STENCIL_SIZE, depth != nullptr ? depth->stencilBits : 0},
      {EGL_SAMPLE_BUFFERS, isMultisampled},
      {EGL_SAMPLES, isMultisampled ? config.samples : 0},
      {EGL_COLOR_BUFFER_TYPE, EGL_RGB_BUFFER, Exact, EGL_RGB_BUFFER},
      // Sixteen bits are slower here. Saying so also keeps them from programs that do not ask for them.
      {EGL_CONFIG_CAVEAT, config.color == GL_RGB565 ? EGL_SLOW_CONFIG : EGL_NONE, Exact},
      {EGL_SURFACE_TYPE,
       EGL_PBUFFER_BIT | EGL_SWAP_BEHAVIOR_PRESERVED_BIT | (hasWindows ? EGL_WINDOW_BIT : 0), Mask,
       EGL_WINDOW_BIT},
      // The default is OpenGL ES 1, which we lack. A program that names no API gets what there is.
      {EGL_RENDERABLE_TYPE, kApis, Mask},
      {EGL_CONFORMANT, kApis, Mask},
      {EGL_LEVEL, 0, Exact},
      {EGL_BIND_TO_TEXTURE_RGB, EGL_FALSE, Exact},
      {EGL_BIND_TO_TEXTURE_RGBA, EGL_FALSE, Exact},
      {EGL_MIN_SWAP_INTERVAL, 0, Exact},
      {EGL_MAX_SWAP_INTERVAL, 1, Exact},
      {EGL_NATIVE_RENDERABLE, EGL_FALSE, Exact},
      {EGL_NATIVE_VISUAL_ID, hasWindows ? EGLint(display.connection->visual()) : 0, Ignored},
      {EGL_NATIVE_VISUAL_TYPE, hasWindows ? XCB_VISUAL_CLASS_TRUE_COLOR : EGL_NONE,
       hasWindows ? Exact : Ignored},
      {EGL_MAX_PBUFFER_WIDTH, kMaxImageSide, Ignored},
      {EGL_MAX_PBUFFER_HEIGHT, kMaxImageSide, Ignored},
      {EGL_MAX_PBUFFER_PIXELS, kMaxImageSide * kMaxImageSide, Ignored},
      {EGL_TRANSPARENT_TYPE, EGL_NONE, Exact},
      {EGL_TRANSPARENT_RED_VALUE, 0, Ignored},
      {EGL_TRANSPARENT_GREEN_VALUE, 0, Ignored},
      {EGL_TRANSPARENT_BLUE_VALUE, 0, Ignored},
  });
}

EGLint valueOf(const Display& display, const Config& config, EGLint name) {
  for (const Property& property : propertiesOf(display, config))
    if (property.name == name) return property.value;
  refuseAttribute(name);
}

bool isWanted(const Display& display, const Config& config, Attributes wanted) {
  const EGLAttrib id = wanted.take(EGL_CONFIG_ID, EGL_DONT_CARE);
  bool matches = wanted.take(EGL_MATCH_NATIVE_PIXMAP, EGL_NONE) == EGL_NONE;
  for (const Property& property : propertiesOf(display, config))
    matches &= satisfies(property, wanted.take(property.name, property.wantedByDefault));
  wanted.requireNoMore();
  return id == EGL_DONT_CARE ? matches : id == config.id;
}

// The lowest comes first (section 3.4.1.2).
auto rankOf(const Display& display, const Config& config, Attributes wanted) {
  const auto value = [&](EGLint name) { return valueOf(display, config, name); };
  int wantedColorBits = 0;
  for (const EGLint channel : {EGL_RED_SIZE, EGL_GREEN_SIZE, EGL_BLUE_SIZE, EGL_ALPHA_SIZE})
    if (wanted.take(channel, 0) > 0) wantedColorBits += value(channel);
  return std::array{value(EGL_CONFIG_CAVEAT),
                    -wantedColorBits,
                    value(EGL_BUFFER_SIZE),
                    value(EGL_SAMPLES),
                    value(EGL_DEPTH_SIZE),
                    value(EGL_STENCIL_SIZE),
                    config.id};
}

EGLBoolean listConfigs(std::span<const Config> configs, EGLConfig* out, EGLint room, EGLint* count) {
  answer(count, out != nullptr ? std::clamp(room, 0, EGLint(configs.size())) : EGLint(configs.size()));
  for (EGLint i = 0; out != nullptr && i < *count; ++i)
    out[i] = const_cast<Config*>(&kConfigs[configs[i].id - 1]);
  return EGL_TRUE;
}

EGLBoolean GetConfigs(EGLDisplay handle, EGLConfig* out, EGLint room, EGLint* count) {
  displayOf(handle);
  return listConfigs(kConfigs, out, room, count);
}

EGLBoolean ChooseConfig(EGLDisplay handle, const EGLint* list, EGLConfig* out, EGLint room, EGLint* count) {
  const Display& display = displayOf(handle);
  const Attributes wanted(list);
  std::vector<Config> chosen;
  for (const Config& config : kConfigs)
    if (isWanted(display, config, wanted)) chosen.push_back(config);
  std::ranges::sort(chosen, {}, [&](const Config& config) { return rankOf(display, config, wanted); });
  return listConfigs(chosen, out, room, count);
}

EGLBoolean GetConfigAttrib(EGLDisplay handle, EGLConfig config, EGLint name, EGLint* value) {
  const Display& display = displayOf(handle);
  return answer(value, valueOf(display, configOf(config), name));
}

const gl::EntryPoint kConfigEntries[] = {RASTRUM_EGL_CALL(GetConfigs), RASTRUM_EGL_CALL(ChooseConfig),
                                         RASTRUM_EGL_CALL(GetConfigAttrib)};

}  // namespace

bool satisfies(const Property& property, EGLAttrib wanted) {
  if (wanted == EGL_DONT_CARE) return true;
  switch (property.match) {
    case Match::AtLeast:
      require(wanted >= 0, EGL_BAD_ATTRIBUTE, "attribute {:#x} cannot be {}", property.name, wanted);
      return property.value >= wanted;
    case Match::Exact: return property.value == wanted;
    case Match::Mask: return (property.value & wanted) == wanted;
    default: return true;
  }
}

std::span<const Config> allConfigs() { return kConfigs; }

const Config& configOf(EGLConfig handle) {
  for (const Config& config : kConfigs)
    if (&config == handle) return config;
  throw CallError(EGL_BAD_CONFIG, "{} is no config", handle);
}

bool suitsWindows(const Display& display, const Config& config) {
  return display.connection != nullptr && config.color != GL_RGB565;
}

const std::span<const gl::EntryPoint> kConfigCalls = kConfigEntries;

}  // namespace rastrum::egl
