#pragma once

#include <sys/types.h>

#include <string>

namespace rastrum::test {

// An Xvfb of its own, of 400x300 pixels.
struct XServer {
  // Each is "+extension" or "-extension".
  XServer(const char* glxSwitch, const char* sharedMemorySwitch);
  XServer(const XServer&) = delete;
  ~XServer();

  std::string name = ":";
  pid_t process;
};

}  // namespace rastrum::test
