#include "gl/core/version.h"

#include <cstdlib>
#include <span>

namespace rastrum::gl {
namespace {

constexpr Version kOwnVersion{3, 3};

bool isVersion(Version version, bool isEs) {
  static constexpr int kLastEsMinors[] = {1, 0, 2}, kLastDesktopMinors[] = {5, 1, 3, 6};
  using Minors = std::span<const int>;
  const Minors last = isEs ? Minors(kLastEsMinors) : Minors(kLastDesktopMinors);
  return version.major >= 1 && version.major <= int(last.size()) && version.minor >= 0 &&
         version.minor <= last[version.major - 1];
}

// Whoever names this profile means to use its fixed functions, and may have another way if it is refused.
bool needsFixedFunctions(const ContextRequest& request) {
  return !request.isEs && request.version >= Version{3, 2} && !request.wantsCoreProfile &&
         desktopVersion() == kOwnVersion;
}

}  // namespace

Version desktopVersion() {
  static const Version kVersion = [] {
    const char* const setting = std::getenv("RASTRUM_GL_VERSION");
    const std::string_view text = setting != nullptr ? setting : "";
    if (text.size() != 3 || text[1] != '.') return kOwnVersion;
    const Version claimed{text[0] - '0', text[2] - '0'};
    return claimed > kOwnVersion && isVersion(claimed, false) ? claimed : kOwnVersion;
  }();
  return kVersion;
}

bool ContextRequest::isDefined() const {
  return isVersion(version, isEs) && (!isForwardCompatible || (!isEs && version.major >= 3));
}

bool ContextRequest::isSupported() const {
  return isDefined() && !needsFixedFunctions(*this) &&
         (isEs ? version.major >= 2 && version <= kEsVersion : version <= desktopVersion());
}

std::string ContextRequest::refusal() const {
  const std::string asked = fmt::format("{}OpenGL{} {}.{}", isForwardCompatible ? "forward-compatible " : "",
                                        isEs ? " ES" : "", version.major, version.minor);
  if (!isDefined()) return "there is no " + asked;
  if (needsFixedFunctions(*this))
    return "the driver lacks the compatibility profile: see rastrum run --gl-version";
  return fmt::format("{} was asked for, and the driver has {}", asked,
                     isEs ? "2.0 and 3.0" : "3.3: see rastrum run --gl-version");
}

Api ContextRequest::api() const {
  if (isEs) return Api::Es;
  // 3.1 had removed what the core profile lacks.
  const bool isCore =
      version >= Version{3, 2} ? wantsCoreProfile : isForwardCompatible || version == Version{3, 1};
  return isCore ? Api::Core : Api::Compatibility;
}

}  // namespace rastrum::gl
