#include "gl/glx/api.h"
// Only Xlib's inner interface can raise an error that no server sent.
#include <X11/Xlibint.h>
#undef min
#undef max

namespace rastrum::glx {
namespace {

// Like libglvnd, this raises none if the server has no GLX to lend its numbers.
void raiseError(Display* display, GLenum code, int request) {
  int opcode = 0, firstEvent = 0, firstError = 0;
  if (XQueryExtension(display, GLX_EXTENSION_NAME, &opcode, &firstEvent, &firstError) == False) return;
  LockDisplay(display);
  xError error{};
  error.type = X_Error;
  error.errorCode = BYTE(code >= kFirstGlxError ? firstError + code - kFirstGlxError : code);
  error.sequenceNumber = CARD16(display->request);
  error.minorCode = CARD16(request);
  error.majorCode = CARD8(opcode);
  _XError(display, &error);
  UnlockDisplay(display);
}

}  // namespace

void failCall(Display* display, std::string_view name, int request) noexcept {
  GLenum code = BadAlloc;
  try {
    try {
      throw;
    } catch (const std::exception& fault) {
      const auto* const wrongCall = dynamic_cast<const CallError*>(&fault);
      const bool isProgramsOwn = wrongCall != nullptr && wrongCall->code != GL_OUT_OF_MEMORY;
      // A list of attributes is refused in EGL's terms.
      if (isProgramsOwn) code = wrongCall->code == EGL_BAD_ATTRIBUTE ? BadValue : wrongCall->code;
      if (gl::isVerbose() || !isProgramsOwn)
        gl::printMessage(fmt::format("{} failed: {}", name, fault.what()));
    }
  } catch (...) {  // NOLINT(bugprone-empty-catch): with no memory for the words, the code must do.
  }
  if (display != nullptr) raiseError(display, code, request);
}

}  // namespace rastrum::glx
