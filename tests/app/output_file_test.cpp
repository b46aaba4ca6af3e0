#include "app/io/output_file.h"

#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {

namespace fs = std::filesystem;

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

TEST_CASE("a file that is replaced keeps its permissions") {
  const ModelFolder folder;
  const fs::perms onlyOwner = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("a", "old"), onlyOwner);
  writeFile(folder / "a", asBytes("new"));
  CHECK((fs::status(folder / "a").permissions() == onlyOwner));
}

TEST_CASE("of two that write one file at once, neither puts the other's half in its place") {
  const ModelFolder folder;
  FileWriter first(folder / "a");
  first.append(asBytes("first"));
  FileWriter second(folder / "a");
  CHECK_SAYS(errorOf([&] { first.finish(); }), "another process");
  CHECK_FALSE(fs::exists(folder / "a"));
  second.append(asBytes("second"));
  second.finish();
  CHECK(asText(readFile(folder / "a")) == "second");
}

}  // namespace rastrum::test
