// What each command does when the machine runs out of something.
#include <unistd.h>

#include <array>

#include "tests/app/shell.h"

namespace rastrum::test {
namespace {

constexpr const char* kPrintingCommands[] = {
    "--help",
    "--version",
    "lessons",
    "lessons depth",
    "manual bash",
    "info a.obj",
    "explain --lesson=depth --size=16x16",
    "step --lesson=depth --size=16x16 -o steps",
    "bench --lesson=depth --size=16x16 --frames=1",
    "bench --suite --only=frame-64 --seconds=0",
    "render --lesson=depth --size=16x16 -o -",
    "render --lesson=depth --size=16x16 --turntable=9 --format=gif -o -",
    "render --lesson=depth --size=16x16 --turntable=9 --format=webp -o -"};

constexpr const char* kWritingCommands[] = {
    "render --lesson=textures --size=400x400 -o out/a.png",
    "render --lesson=textures --size=400x400 -o out/a.jpg",
    "render --lesson=textures --size=400x400 -o out/a.webp",
    "render --lesson=textures --size=1200x1200 -o out/a.gif",
    "render --lesson=depth --size=200x200 --turntable=9 -o out/a.gif",
    "render --lesson=depth --size=200x200 --turntable=9 -o out/a.webp",
    "render a.obj --shading=unlit --size=400x400 --depth=out/a.npy",
    "bench --lesson=textures --size=400x400 --frames=1 -o out/a.png",
    "bench --suite --only=frame-64 --seconds=0 -o out/a.html",
    "step --lesson=depth --size=16x16 -o out"};

struct Shortage : Shell {
  int runUnder(const std::string& limits, const std::string& command) {
    return runScript(fmt::format(
        "rm -rf out; mkdir out; (ulimit -c 0; {}; \"$RASTRUM\" {}) >/dev/null; exit $?", limits, command));
  }

  // A sanitizer reserves more address space than any limit allows, and some systems do not enforce one.
  bool canLimitMemory() {
    return runUnder("ulimit -v 2000000", "--version") == 0 && runUnder("ulimit -v 1000", "--version") != 0;
  }
};

}  // namespace

TEST_CASE_FIXTURE(Shortage, "a closed pipe is an error, whatever the command") {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  close(ends[0]);
  for (const std::string command : kPrintingCommands) {
    CAPTURE(command);
    CHECK(run(fmt::format("{} >&{}", command, ends[1])) == 1);
    CHECK_SAYS(said, "rastrum: cannot write to standard output: Broken pipe");
  }
  // Messages that nobody reads change nothing.
  CHECK(run(fmt::format("render a.obj --size=8x8 --eye=0,0,5 --target=0,0,9 -o a.png 2>&{}", ends[1])) == 0);
  CHECK(run(fmt::format("info missing.obj 2>&{}", ends[1])) == 1);
  close(ends[1]);
}

TEST_CASE_FIXTURE(Shortage, "a full disk behind standard output is an error" *
                                doctest::skip(!fs::exists("/dev/full"))) {
  for (const std::string command : kPrintingCommands) {
    CAPTURE(command);
    CHECK(run(command + " >/dev/full") == 1);
    CHECK_SAYS(said, "rastrum: cannot write to standard output: No space left");
  }
}

TEST_CASE_FIXTURE(Shortage, "a file that runs out of room is named, and nothing of it is left") {
  for (const std::string command : kWritingCommands) {
    CAPTURE(command);
    CHECK(runUnder("ulimit -f 1", command) == 1);
    CHECK_SAYS(said, "rastrum: out/");
    CHECK_SAYS(said, ": cannot write it: File too large");
    CHECK(fs::is_empty(folder / "out"));
  }
}

TEST_CASE_FIXTURE(Shortage, "wherever memory runs out, the command says so and leaves no file") {
  constexpr int kStepKilobytes = 3000, kMostKilobytes = 2000000;
  if (!canLimitMemory()) return;
  const auto limit = [](int kilobytes) { return fmt::format("ulimit -v {}", kilobytes); };
  int toStart = kStepKilobytes;
  while (runUnder(limit(toStart), "lessons") != 0) toStart += kStepKilobytes;
  for (const std::string command : kWritingCommands) {
    CAPTURE(command);
    for (int kilobytes = toStart; kilobytes < kMostKilobytes; kilobytes += kStepKilobytes) {
      CAPTURE(kilobytes);
      const int status = runUnder(limit(kilobytes), command + " --threads=1");
      if (status == 0) break;
      REQUIRE(status == 1);
      CHECK_SAYS(said, " memory");
      CHECK(fs::is_empty(folder / "out"));
    }
  }
}

TEST_CASE_FIXTURE(Shortage, "threads that cannot be started are an error") {
  if (!canLimitMemory()) return;
  for (const std::string command : kWritingCommands) {
    CAPTURE(command);
    // There is no room for their stacks.
    CHECK(runUnder("ulimit -s 65536; ulimit -v 500000", command + " --threads=1024") == 1);
    CHECK_SAYS(said, "rastrum: cannot start ");
    CHECK(fs::is_empty(folder / "out"));
  }
}

}  // namespace rastrum::test
