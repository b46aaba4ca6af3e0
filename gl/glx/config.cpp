#include "gl/glx/config.h"

namespace rastrum::glx {
namespace {

auto& configsByScreen() {
  static auto& configs = *new std::map<int, std::vector<Config>>;
  return configs;
}

// The first, which has two buffers, alpha, depth and stencil, is that of the default visual.
const std::vector<Config>& configsOf(int screen) {
  std::vector<Config>& configs = configsByScreen()[screen];
  if (configs.empty())
    for (const bool isDoubleBuffered : {true, false})
      for (const egl::Config& buffers : egl::allConfigs())
        if (buffers.srgbColor != GL_NONE)
          configs.push_back({buffers, isDoubleBuffered, screen, int(configs.size()) + 1});
  return configs;
}

// Null if the screen has no true colour.
const XVisualInfo* visualOf(Display* display, const Config& config) {
  const std::vector<XVisualInfo>& visuals = screenOf(display, config.screen).visuals;
  return visuals.empty() ? nullptr : &visuals[config.id <= std::ssize(visuals) ? config.id - 1 : 0];
}

const Config* findConfig(Display* display, const XVisualInfo& visual) {
  const Screen& screen = screenOf(display, visual.screen);
  if (const auto chosen = screen.configOfVisual.find(visual.visualid); chosen != screen.configOfVisual.end())
    return chosen->second;
  if (visual.c_class != TrueColor) return nullptr;
  const std::vector<Config>& configs = configsOf(visual.screen);
  const auto own = std::ranges::find_if(configs, [&](const Config& config) {
    const XVisualInfo* const its = visualOf(display, config);
    return its != nullptr && its->visualid == visual.visualid;
  });
  return own != configs.end() ? &*own : configs.data();
}

// Table 3.4.
auto propertiesOf(Display* display, const Config& config) {
  using enum egl::Match;
  const gl::InternalFormat& color = *gl::findInternalFormat(config.buffers.color);
  const gl::InternalFormat* const depth = gl::findInternalFormat(config.buffers.depthStencil);
  const XVisualInfo* const visual = visualOf(display, config);
  const bool hasWindows = visual != nullptr, isMultisampled = config.buffers.samples > 1;
  return std::to_array<egl::Property>({
      {GLX_FBCONFIG_ID, config.id, Exact},
      {GLX_BUFFER_SIZE, color.redBits + color.greenBits + color.blueBits + color.alphaBits},
      {GLX_RED_SIZE, color.redBits},
      {GLX_GREEN_SIZE, color.greenBits},
      {GLX_BLUE_SIZE, color.blueBits},
      {GLX_ALPHA_SIZE, color.alphaBits},
      {GLX_DEPTH_SIZE, depth != nullptr ? depth->depthBits : 0},
      {GLX_STENCIL_SIZE, depth != nullptr ? depth->stencilBits : 0},
      {GLX_SAMPLE_BUFFERS, isMultisampled},
      {GLX_SAMPLES, isMultisampled ? config.buffers.samples : 0},
      {GLX_DOUBLEBUFFER, config.isDoubleBuffered, Exact},
      {GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB, True},  // It changes nothing unless a program turns it on.
      {GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT | (hasWindows ? GLX_WINDOW_BIT : 0), Mask, GLX_WINDOW_BIT},
      {GLX_RENDER_TYPE, GLX_RGBA_BIT, Mask},
      {GLX_X_RENDERABLE, hasWindows, Exact},
      {GLX_X_VISUAL_TYPE, hasWindows ? GLX_TRUE_COLOR : GLX_NONE, Exact},
      {GLX_VISUAL_ID, hasWindows ? int(visual->visualid) : 0, Ignored},
      {GLX_SCREEN, config.screen, Ignored},
      {GLX_CONFIG_CAVEAT, GLX_NONE, Exact},
      {GLX_USE_GL, True, Ignored},
      {GLX_RGBA, True, Ignored},
      {GLX_LEVEL, 0, Exact},
      {GLX_STEREO, False, Exact},
      {GLX_AUX_BUFFERS, 0},
      {GLX_ACCUM_RED_SIZE, 0},
      {GLX_ACCUM_GREEN_SIZE, 0},
      {GLX_ACCUM_BLUE_SIZE, 0},
      {GLX_ACCUM_ALPHA_SIZE, 0},
      {GLX_MAX_PBUFFER_WIDTH, kMaxImageSide, Ignored},
      {GLX_MAX_PBUFFER_HEIGHT, kMaxImageSide, Ignored},
      {GLX_MAX_PBUFFER_PIXELS, kMaxImageSide * kMaxImageSide, Ignored},
      {GLX_TRANSPARENT_TYPE, GLX_NONE, Exact},
      {GLX_TRANSPARENT_INDEX_VALUE, 0, Ignored},
      {GLX_TRANSPARENT_RED_VALUE, 0, Ignored},
      {GLX_TRANSPARENT_GREEN_VALUE, 0, Ignored},
      {GLX_TRANSPARENT_BLUE_VALUE, 0, Ignored},
      {GLX_TRANSPARENT_ALPHA_VALUE, 0, Ignored},
  });
}

int readProperty(Display* display, const Config& config, int name, int* value) {
  const auto properties = propertiesOf(display, config);
  const auto* const found = std::ranges::find(properties, name, &egl::Property::name);
  if (found == properties.end()) return GLX_BAD_ATTRIBUTE;
  *value = found->value;
  return Success;
}

// Programs name attributes of extensions without asking for them first, so unknown ones are passed over.
bool isWanted(Display* display, const Config& config, egl::Attributes wanted) {
  if (const EGLAttrib id = wanted.take(GLX_FBCONFIG_ID, EGL_DONT_CARE); id != EGL_DONT_CARE)
    return id == config.id;
  return std::ranges::all_of(propertiesOf(display, config), [&](const egl::Property& property) {
    return satisfies(property, wanted.take(property.name, property.wantedByDefault));
  });
}

// The best comes first. All have 8 bits in a channel, so those with more than was asked for come later.
std::vector<const Config*> chooseConfigs(Display* display, int screen, const int* list) {
  std::vector<const Config*> chosen;
  for (const Config& config : configsOf(screen))
    if (list == nullptr || isWanted(display, config, egl::Attributes(list, None))) chosen.push_back(&config);
  if (list == nullptr) return chosen;
  std::ranges::sort(chosen, {}, [&](const Config* config) {
    std::array rank{GLX_BUFFER_SIZE, GLX_DOUBLEBUFFER, GLX_SAMPLES, GLX_DEPTH_SIZE, GLX_STENCIL_SIZE};
    for (int& entry : rank) readProperty(display, *config, entry, &entry);
    return rank;
  });
  return chosen;
}

// The program frees it with XFree.
template <class T>
T* copyForProgram(std::span<const T> values) {
  if (values.empty()) return nullptr;
  auto* const copy = static_cast<T*>(std::malloc(values.size_bytes()));
  if (copy == nullptr) throw std::bad_alloc();
  std::ranges::copy(values, copy);
  return copy;
}

GLXFBConfig* ChooseFBConfig(Display* display, int screen, const int* list, int* count) {
  std::vector<GLXFBConfig> handles;
  for (const Config* config : chooseConfigs(display, screen, list))
    handles.push_back(reinterpret_cast<GLXFBConfig>(const_cast<Config*>(config)));
  *count = int(handles.size());
  return copyForProgram<GLXFBConfig>(handles);
}

GLXFBConfig* GetFBConfigs(Display* display, int screen, int* count) {
  return ChooseFBConfig(display, screen, nullptr, count);
}

int GetFBConfigAttrib(Display* display, GLXFBConfig handle, int name, int* value) {
  return readProperty(display, configOf(handle), name, value);
}

XVisualInfo* offerVisual(Display* display, const Config& config) {
  const XVisualInfo* const visual = visualOf(display, config);
  if (visual == nullptr) return nullptr;
  screenOf(display, config.screen).configOfVisual[visual->visualid] = &config;
  return copyForProgram(std::span(visual, 1));
}

XVisualInfo* GetVisualFromFBConfig(Display* display, GLXFBConfig handle) {
  return offerVisual(display, configOf(handle));
}

// In this older kind of list, a switch has no value, and is off unless it is named.
XVisualInfo* ChooseVisual(Display* display, int screen, int* list) {
  std::vector<int> pairs{GLX_RENDER_TYPE, GLX_COLOR_INDEX_BIT, GLX_DOUBLEBUFFER, False};
  while (list != nullptr && *list != None) {
    const int name = *list++;
    const bool isSwitch =
        name == GLX_USE_GL || name == GLX_RGBA || name == GLX_DOUBLEBUFFER || name == GLX_STEREO;
    if (name == GLX_RGBA) pairs[1] = GLX_RGBA_BIT;
    pairs.insert(pairs.end(), {name, isSwitch ? True : *list++});
  }
  pairs.push_back(None);
  const std::vector<const Config*> chosen = chooseConfigs(display, screen, pairs.data());
  return chosen.empty() ? nullptr : offerVisual(display, *chosen.front());
}

int GetConfig(Display* display, XVisualInfo* visual, int name, int* value) {
  if (const Config* const config = findConfig(display, *visual))
    return readProperty(display, *config, name, value);
  if (name != GLX_USE_GL) return GLX_BAD_VISUAL;
  *value = False;
  return Success;
}

const gl::EntryPoint kConfigEntries[] = {
    RASTRUM_GLX_CALL(ChooseFBConfig, GetFBConfigs),    RASTRUM_GLX_CALL(GetFBConfigs, GetFBConfigs),
    RASTRUM_GLX_CALL(GetFBConfigAttrib, GetFBConfigs), RASTRUM_GLX_CALL(GetVisualFromFBConfig, GetFBConfigs),
    RASTRUM_GLX_CALL(ChooseVisual, GetVisualConfigs),  RASTRUM_GLX_CALL(GetConfig, GetVisualConfigs)};

}  // namespace

const Config& configOf(GLXFBConfig handle) {
  for (const auto& [screen, configs] : configsByScreen())
    for (const Config& config : configs)
      if (static_cast<const void*>(&config) == handle) return config;
  throw CallError(glxError(GLXBadFBConfig), "{} is no config", static_cast<void*>(handle));
}

const Config& configOf(Display* display, const XVisualInfo& visual) {
  const Config* const config = findConfig(display, visual);
  require(config != nullptr, BadValue, "visual {:#x} is not one of true colour", visual.visualid);
  return *config;
}

const std::span<const gl::EntryPoint> kConfigCalls = kConfigEntries;

}  // namespace rastrum::glx
