#include "app/output_file.h"

#include <random>

#include "app/formats/png.h"
#include "scene/image_file.h"
#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {

namespace fs = std::filesystem;

TEST_CASE("another decoder reads back a PNG's pixels, and its bytes do not depend on the threads") {
  constexpr size_t kColorTypeOffset = 25;
  std::mt19937 random(1);
  ThreadPool one(1), three(3);
  for (const glm::ivec2 size : {glm::ivec2(1, 1), glm::ivec2(37, 101), glm::ivec2(500, 2)})
    for (const bool opaque : {true, false}) {
      Image image(size);
      for (Rgba8& pixel : image.pixels())
        pixel = Rgba8(random(), random(), random(), opaque ? 255 : random() % 255);
      const Bytes file = encodePng(image, one);
      CHECK(decodeImage(file, "a.png") == image);
      CHECK(file[kColorTypeOffset] == (opaque ? 2 : 6));
      CHECK(file == encodePng(image, three));
    }
}

TEST_CASE("a write that fails names the file and leaves nothing behind") {
  const ModelFolder folder;
  fs::create_directory(folder / "taken");
  CHECK_SAYS(errorOf([&] { writeFile(folder / "taken", asBytes("new")); }), "taken: cannot write it");
  CHECK_SAYS(errorOf([&] { writeFile(folder / "no/a.png", asBytes("new")); }), "no/a.png");
  CHECK(std::distance(fs::directory_iterator(folder / ""), {}) == 1);
}

TEST_CASE("a write goes through a link, which stays a link") {
  const ModelFolder folder;
  fs::create_symlink(folder.write("real", "old"), folder / "link");
  writeFile(folder / "link", asBytes("new"));
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(asText(readFile(folder / "real")) == "new");
}

}  // namespace rastrum::test
