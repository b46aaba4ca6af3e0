#include "app/commands/run.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "app/failure.h"
#include "app/io/library_folder.h"
#include "app/io/signals.h"
#include "app/subject/capture_subject.h"

namespace rastrum {
namespace {

void setVariable(const char* name, const std::string& value) {
  if (setenv(name, value.c_str(), 1) != 0) throw std::bad_alloc();
}

void selectDriver() {
  const std::string folder =
      findLibrary("librastrum_gl.so", "the OpenGL driver", "build the target rastrum_gl").parent_path();
  if (folder.find_first_of(":;") != std::string::npos)
    throw Error("the driver cannot be loaded from {}, since search paths are cut at ':' and ';'", folder);
  setVariable("__EGL_VENDOR_LIBRARY_FILENAMES", folder + "/egl_vendor.json");
  setVariable("__GLX_VENDOR_LIBRARY_NAME", "rastrum");
  // GLX searches for its library, and so does an installed EGL, so that the folder can be moved.
  const char* const others = std::getenv("LD_LIBRARY_PATH");
  setVariable("LD_LIBRARY_PATH", others != nullptr && *others != '\0' ? folder + ":" + others : folder);
}

// The program may change its folder, and should not run in vain.
void askForCapture(const std::filesystem::path& given, std::optional<int> frame) {
  if (!isCaptureFile(given))
    throw Failure(ExitCode::WrongOption, "--capture={}: this name must end in .rastrum", given.string());
  const std::filesystem::path file = absolute(given);
  if (access(file.parent_path().c_str(), W_OK) != 0)
    throw Error("{}: cannot write there: {}", given.string(), std::strerror(errno));
  setVariable("RASTRUM_CAPTURE", file);
  setVariable("RASTRUM_CAPTURE_FRAME", frame ? std::to_string(*frame) : "");
}

}  // namespace

void runProgram(const RunOptions& options) {
  selectDriver();
  if (options.threads) setVariable("RASTRUM_THREADS", std::to_string(*options.threads));
  if (options.simd) {
    requireSupport(*options.simd);
    setVariable("RASTRUM_SIMD", std::string(name(*options.simd)));
  }
  if (!options.glVersion.empty()) setVariable("RASTRUM_GL_VERSION", options.glVersion);
  if (options.verbose) setVariable("RASTRUM_VERBOSE", "1");
  if (!options.capture.empty()) askForCapture(options.capture, options.frame);

  std::vector<char*> words{const_cast<char*>(options.program.c_str())};
  for (const std::string& argument : options.arguments) words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);
  restoreWriteSignals();
  execvp(words[0], words.data());
  const int cause = errno;
  throw Failure(cause == ENOENT ? ExitCode::ProgramNotFound : ExitCode::ProgramNotRunnable,
                "cannot run {}: {}", options.program, std::strerror(cause));
}

}  // namespace rastrum
