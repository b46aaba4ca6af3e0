#include "gl/capture/file.h"

#include <nlohmann/json.hpp>
#include <random>

#include "tests/app/shell.h"
#include "tests/fuzz/targets.h"

namespace rastrum::test {
namespace {

// The first release wrote this, of programs/engine.cpp. It must never be made again.
constexpr const char* kVersion1 = RASTRUM_TESTS "/fuzz/seeds/capture/version1.rastrum";

std::string faultOf(std::string_view file) try {
  capture::decode(file);
  return "";
} catch (const Error& fault) {
  return fault.what();
}

}  // namespace

TEST_CASE_FIXTURE(Shell, "a capture of version 1 still gives its picture") {
  CHECK(run(fmt::format("render '{}' --ref='{}/gl/capture/version1.png' --ref-threshold=0.01 --diff=d.png",
                        kVersion1, RASTRUM_TESTS)) == 0);
}

TEST_CASE_FIXTURE(Shell, "a damaged capture gets one clear error") {
  const std::string whole(asText(readFile(kVersion1)));
  CHECK(faultOf(whole) == "");
  CHECK(faultOf("v 0 0 0").starts_with("this is no capture"));
  CHECK(faultOf(std::string(whole).replace(16, 1, "\2")) ==
        "this capture has version 2, and this rastrum reads version 1");
  CHECK(faultOf(whole + "x") == "this capture is damaged: 1 bytes follow its end");
  for (size_t at = 40; at < whole.size(); at += whole.size() / 16) {
    CHECK(faultOf(whole.substr(0, at)).starts_with("this capture is damaged: "));
    CHECK(faultOf(std::string(whole).replace(at, 4, "????")).starts_with("this capture is damaged: "));
  }
  CHECK_THROWS_WITH(capture::decode(whole, {.dataBytes = 100}), doctest::Contains("the limit is 100"));
  CHECK_THROWS_WITH(capture::fromJson(std::string(100000, '[')), doctest::Contains("nested"));
  CHECK_THROWS_WITH(capture::fromJson(R"({"program": "a", "frame": -1})"),
                    doctest::Contains("/frame must be a whole number"));

  folder.write("cut.rastrum", whole.substr(0, 99));
  CHECK(run("render cut.rastrum -o a.png") == 1);
  CHECK(said.starts_with("rastrum: cut.rastrum: this capture is damaged: "));
}

TEST_CASE("whatever number a capture has in any place, it is refused or played") {
  const capture::Capture original = capture::decode(asText(readFile(kVersion1)));
  const std::string json = capture::toJson(original);
  const std::string data(reinterpret_cast<const char*>(original.data.all().data()),
                         original.data.all().size());
  std::mt19937 random(1);
  int played = 0, refused = 0;
  for (int turn = 0; turn < 100; ++turn) {
    const size_t colon = json.find(':', random() % (json.size() - 400)),
                 start = json.find_first_of("0123456789", colon);
    if (start == std::string::npos) continue;
    const char* const number =
        std::array{"0", "1", "3", "16", "-1", "200", "16384", "2147483647", "4294967295"}[random() % 9];
    try {
      fuzz::capture(asBytes(
          std::string(json).replace(start, json.find_first_not_of("0123456789", start) - start, number) +
          '\0' + data));
      ++played;
    } catch (const Error&) {
      ++refused;
    }
  }
  CHECK(played > 10);
  CHECK(refused > 10);
}

}  // namespace rastrum::test
