#include "glsl/cache.h"

#include <doctest/doctest.h>
#include <unistd.h>

#include <atomic>
#include <fstream>
#include <thread>

#include "tests/glsl/support/kernel.h"

namespace rastrum::test {
namespace {

namespace fs = std::filesystem;

struct CacheFolder {
  CacheFolder() { fs::remove_all(path); }
  ~CacheFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  std::vector<fs::path> entries() const {
    std::vector<fs::path> all;
    for (const fs::path& file : fs::directory_iterator(path))
      if (file.filename() != "ledger") all.push_back(file);
    return all;
  }

  // A second link to a file shows whether it has since been replaced.
  void pinEntries() const {
    for (const fs::path& file : entries()) fs::create_hard_link(file, file.string() + ".pin");
  }
  bool areAllPinned() const {
    return std::ranges::all_of(entries(),
                               [](const fs::path& file) { return fs::hard_link_count(file) == 2; });
  }

  const fs::path path = fs::temp_directory_path() / fmt::format("rastrum-cache-test-{}", getpid());
};

TEST_CASE("A cache gives back what was stored under a key, and nothing under another") {
  const CacheFolder folder;
  const std::string value("bytes\0\xff", 7);
  glsl::Cache(folder.path / "a/b").store("key", value);
  const glsl::Cache cache(folder.path / "a/b");
  CHECK(cache.load("key") == value);
  CHECK_FALSE(cache.load("ke"));
  CHECK(fs::status(folder.path / "a").permissions() == fs::perms::owner_all);
}

TEST_CASE("An entry that is cut short, changed in any byte or under another's name is a miss") {
  const CacheFolder folder;
  const glsl::Cache cache(folder.path);
  cache.store("key", "value");
  const fs::path file = folder.entries().at(0);
  std::string good(fs::file_size(file), '\0');
  std::ifstream(file).read(good.data(), std::ssize(good));
  for (size_t at = 0; at < good.size(); ++at) {
    std::string changed = good;
    changed[at] ^= 1;
    for (const std::string& damaged : {changed, good.substr(0, at)}) {
      fs::remove(file);
      std::ofstream(file) << damaged;
      REQUIRE_FALSE(cache.load("key"));
    }
  }
  fs::remove(file);
  cache.store("other", "value");
  fs::copy_file(folder.entries().at(0), file);
  CHECK_FALSE(cache.load("key"));
  cache.store("key", "mended");
  CHECK(cache.load("key") == "mended");
}

TEST_CASE("A cache stays within its size, and drops only entries of its own, the longest unused first") {
  constexpr size_t kLimit = 16 << 12;
  const CacheFolder folder;
  const glsl::Cache cache(folder.path, kLimit);
  cache.store("favourite", "value");
  std::ofstream(folder.path / "notes.txt") << "not an entry";
  for (int index = 0; index < 100; ++index) {
    for (const fs::path& file : folder.entries())
      fs::last_write_time(file, fs::last_write_time(file) - std::chrono::seconds(1));
    REQUIRE(cache.load("favourite"));
    cache.store(std::to_string(index), std::string(5000, 'x'));
    uintmax_t bytes = 0;
    for (const fs::path& file : folder.entries()) bytes += fs::file_size(file);
    REQUIRE(bytes <= kLimit);
  }
  CHECK(cache.load("99"));
  CHECK_FALSE(cache.load("0"));
  CHECK(fs::exists(folder.path / "notes.txt"));
}

TEST_CASE("Readers see only whole entries while others write and evict") {
  const CacheFolder folder;
  std::atomic<int> hits = 0, torn = 0;
  const auto work = [&](char letter) {
    const glsl::Cache cache(folder.path, 1 << 20);
    for (int turn = 0; turn < 50; ++turn) {
      cache.store("key", std::string(20000, letter));
      const std::optional<std::string> value = cache.load("key");
      if (value) ++(value == std::string(20000, value->front()) ? hits : torn);
    }
  };
  {
    const std::jthread first(work, 'a'), second(work, 'b'), third(work, 'c');
  }
  CHECK(hits > 0);
  CHECK(torn == 0);
}

// It writes `factor` times the first uniform, to whichever output is at location 0.
glm::ivec4 drawCached(const glsl::Cache& cache, int factor, const glsl::LinkOptions& options = {},
                      Renderer& renderer = *renderersOfAllTargets()[0]) {
  const glsl::Shader vertex(glsl::Stage::Vertex, std::string("#version 330\n") + kCoveringTriangle, 330,
                            &cache);
  const glsl::Shader fragment(glsl::Stage::Fragment,
                              fmt::format(R"(#version 330
    struct Pair {{ int a, b[2]; }};
    uniform Pair pair;
    out ivec4 first, second;
    void main() {{ first = ivec4(pair.a * {}); second = -first; }})",
                                          factor),
                              330, &cache);
  const std::array uniforms{7, 0, 0};
  return drawGlsl({vertex, fragment, options}, {std::as_bytes(std::span(uniforms))}, {1, 1},
                  Topology::Triangles, 3, renderer)[0];
}

TEST_CASE("A program that is in the cache is not compiled again, and one that differs in any way is") {
  const CacheFolder folder;
  const glsl::Cache cache(folder.path);
  const glsl::LinkOptions options{.optimizesAtOnce = true};
  CHECK(drawCached(cache, 2, options) == glm::ivec4(14));
  CHECK(folder.entries().size() == 3);
  folder.pinEntries();
  CHECK(drawCached(cache, 2, options) == glm::ivec4(14));
  CHECK(folder.areAllPinned());

  CHECK(drawCached(cache, 3) == glm::ivec4(21));
  CHECK(drawCached(cache, 3, {.outputLocations = {{"first", {1}}, {"second", {0}}}}) == glm::ivec4(-21));
  const size_t before = folder.entries().size();
  for (Renderer* renderer : renderersOfAllTargets())
    CHECK(drawCached(cache, 3, {}, *renderer) == glm::ivec4(21));
  CHECK(folder.entries().size() == before + renderersOfAllTargets().size() - 1);
}

TEST_CASE("A fault is remembered with its log, but only for that stage and version") {
  const CacheFolder folder;
  const glsl::Cache cache(folder.path);
  const std::string source = "#version 300 es\nvoid main() { gl_Position = vec4(0); }";
  const std::string log = glsl::Shader(glsl::Stage::Fragment, source, 300, &cache).log();
  CHECK(log.find("gl_Position") != std::string::npos);
  CHECK(glsl::Shader(glsl::Stage::Fragment, source, 300, &cache).log() == log);
  CHECK(glsl::Shader(glsl::Stage::Vertex, source, 300, &cache).isValid());
  CHECK_FALSE(glsl::Shader(glsl::Stage::Vertex, source, 100, &cache).isValid());
}

TEST_CASE("A program runs when its cache cannot be written") {
  const CacheFolder folder;
  std::ofstream(folder.path) << "a file, below which not even root can write";
  CHECK(drawCached(glsl::Cache(folder.path / "shaders"), 2) == glm::ivec4(14));
}

}  // namespace
}  // namespace rastrum::test
