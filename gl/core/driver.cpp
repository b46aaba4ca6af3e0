#include "gl/core/driver.h"

#include "gl/core/api_names.h"
#include "gl/core/chapters.h"
#include "gl/drawing/chapters.h"
#include "gl/framebuffers/chapters.h"
#include "gl/images/chapters.h"
#include "gl/programs/chapters.h"
#include "gl/vertices/chapters.h"

namespace rastrum::gl {
namespace {

template <class T, size_t... kSizes>
constexpr auto joined(const std::array<T, kSizes>&... parts) {
  std::array<T, (kSizes + ...)> all{};
  auto end = all.begin();
  ((end = std::ranges::copy(parts, end).out), ...);
  return all;
}

constexpr auto kAllChapters = joined(kCoreChapters, kDrawingChapters, kVertexChapters, kProgramChapters,
                                     kImageChapters, kFramebufferChapters);
constexpr auto kAllExtensions =
    joined(kCoreExtensions, kDrawingExtensions, kImageExtensions, kProgramExtensions);
constexpr auto kAllDesktopExtensions = joined(kDesktopCoreExtensions, kDesktopDrawingExtensions,
                                              kDesktopImageExtensions, kDesktopProgramExtensions);

[[gnu::tls_model("initial-exec")]] constinit thread_local Context* contextOfThread = nullptr;

}  // namespace

std::span<const Chapter* const> allChapters() { return kAllChapters; }
std::span<const char* const> allExtensions(const Context& context) {
  if (context.isDesktop()) return kAllDesktopExtensions;
  return kAllExtensions;
}

void* findEntryPoint(std::string_view name) {
  // libglvnd asks for thousands. What the driver keeps in statics is never destroyed, since a program's
  // threads and exit handlers may call it to the last.
  static const auto& kAddresses = *[] {
    auto* addresses = new std::unordered_map<std::string_view, void (*)()>;
    for (const Chapter* chapter : kAllChapters)
      for (const EntryPoint& call : chapter->calls) addresses->emplace(call.name, call.address);
    return addresses;
  }();
  auto found = kAddresses.find(name);
  if (found == kAddresses.end()) found = kAddresses.find(withoutSuffix(name));
  return found != kAddresses.end() ? reinterpret_cast<void*>(found->second) : standInFor(name);
}

std::shared_ptr<Context> makeContext(Context* sharing, const ContextRequest& request) {
  // Its bindings may be the last to hold objects of its group, which other threads are using.
  const auto destroy = [](Context* context) {
    const std::shared_ptr<ShareGroup> group = context->shared;
    const std::lock_guard lock(group->mutex);
    delete context;
  };
  auto context = std::make_unique<Context>();
  context->shared = sharing != nullptr ? sharing->shared : std::make_shared<ShareGroup>();
  if (sharing != nullptr) {
    const std::lock_guard lock(context->shared->mutex);
    sharing->recorder.beginSharing();
    context->recorder.beginSharing();
  }
  context->api = request.api();
  context->flags = (request.isDebug ? GL_CONTEXT_FLAG_DEBUG_BIT : 0) |
                   (request.isForwardCompatible ? GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT : 0);
  context->debug.isEnabled = request.isDebug;
  return {context.release(), destroy};
}

Context* currentContext() { return contextOfThread; }
void setCurrentContext(Context* context) { contextOfThread = context; }

}  // namespace rastrum::gl
