#include "tests/gl/support/x_server.h"

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace rastrum::test {

XServer::XServer(const char* glxSwitch, const char* sharedMemorySwitch) {
  int ends[2];
  REQUIRE(pipe(ends) == 0);
  const std::string told = std::to_string(ends[1]);
  process = fork();
  if (process == 0) {
    execlp("Xvfb", "Xvfb", "-displayfd", told.c_str(), "-screen", "0", "400x300x24", glxSwitch, "GLX",
           sharedMemorySwitch, "MIT-SHM", nullptr);
    _exit(1);
  }
  close(ends[1]);
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) name += digit;
  close(ends[0]);
  REQUIRE_MESSAGE(name != ":", "Xvfb did not start");
}

XServer::~XServer() {
  kill(process, SIGTERM);
  waitpid(process, nullptr, 0);
}

}  // namespace rastrum::test
