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

TEST_CASE("two that write one file at once both succeed, and neither shows the other's half") {
  const ModelFolder folder;
  FileWriter first(folder / "a");
  first.append(asBytes("first"));
  FileWriter second(folder / "a");
  second.append(asBytes("sec"));
  first.finish();
  CHECK(asText(readFile(folder / "a")) == "first");
  second.append(asBytes("ond"));
  second.finish();
  CHECK(asText(readFile(folder / "a")) == "second");
  CHECK(std::distance(fs::directory_iterator(folder / ""), {}) == 1);
}

TEST_CASE("a writer whose part file was replaced leaves the other's half alone") {
  const ModelFolder folder;
  {
    FileWriter first(folder / "a");
    const fs::path part = *fs::directory_iterator(folder / "");
    fs::remove(part);
    folder.write(part.filename().string(), "half");
    CHECK_SAYS(errorOf([&] { first.finish(); }), "a: cannot write it");
  }
  CHECK_FALSE(fs::exists(folder / "a"));
  CHECK_FALSE(fs::is_empty(folder / ""));
}

}  // namespace rastrum::test
