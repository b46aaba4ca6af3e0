#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {

namespace fs = std::filesystem;

// Runs the real binary with no display, in a folder that holds a white triangle.
struct Shell {
  ModelFolder folder;
  fs::path model = folder.write("a.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
  std::string said;

  int run(const std::string& arguments) { return runScript("\"$RASTRUM\" " + arguments); }

  int runScript(const std::string& script) {
    const fs::path before = fs::current_path();
    fs::current_path(folder / "");
    setenv("RASTRUM", RASTRUM_BINARY, 1);
    const std::string command =
        "unset DISPLAY WAYLAND_DISPLAY XDG_RUNTIME_DIR SDL_VIDEODRIVER; (" + script + ") >said.txt 2>&1";
    const int status = std::system(command.c_str());
    fs::current_path(before);
    said = asText(readFile(folder / "said.txt"));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
};

}  // namespace rastrum::test
