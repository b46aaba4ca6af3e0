#include "scene/formats/asset_finder.h"

#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {

namespace fs = std::filesystem;
using enum AssetFinder::Search;

TEST_CASE("a model reaches its own folder tree and a textures folder beside it") {
  const ModelFolder folder;
  const fs::path inside = folder.write("source/Maps/Wood.PNG", "x"),
                 beside = folder.write("textures/b.png", "x");
  AssetFinder assets(folder / "source/a.obj", {});
  for (const char* name :
       {"Maps/Wood.PNG", "maps\\wood.png", "./Maps/../Maps/Wood.PNG", "../source/Maps/Wood.PNG"})
    CHECK(assets.find(name, AsWritten).path == inside);
  CHECK(assets.find("file://" + inside.string(), AsWritten).path == inside);
  CHECK(assets.find("../textures/b.png", AsWritten).path == beside);
  CHECK(assets.find("C:\\Users\\me\\maps\\wood.png", Nearby).path == inside);
  CHECK(assets.find("b.png", Nearby).path == beside);
  CHECK(assets.find("b.png", AsWritten).problem == "'b.png' was not found");
  CHECK(assets.find("Maps", AsWritten).path.empty());
}

TEST_CASE("no spelling and no link leads a model elsewhere, unless an asset root allows it") {
  const ModelFolder folder;
  const fs::path secret = folder.write("model-private/secret.png", "x"),
                 model = folder.write("model/a.obj", "x");
  fs::create_symlink(secret, folder / "model/Link.png");
  fs::create_directory_symlink(secret.parent_path(), folder / "model/door");
  fs::create_directory_symlink(secret.parent_path(), folder / "textures");
  AssetFinder guarded(model, {}), allowed(model, std::vector{secret.parent_path()});

  for (const std::string name : {"../model-private/secret.png", "..\\model-private\\secret.png",
                                 secret.c_str(), "Link.png", "door/secret.png", "../textures/secret.png"}) {
    CHECK(guarded.find(name, Nearby).path.empty());
    CHECK_SAYS(guarded.find(name, Nearby).problem, "--asset-root=DIR");
    CHECK(allowed.find(name, AsWritten).path == secret);
  }
  for (const char* name :
       {"link.png", "DOOR/secret.png", "gone/../Link.png", "gone/../door/secret.png", "secret.png"})
    CHECK(guarded.find(name, Nearby).path.empty());
  CHECK(guarded.find(std::string_view("a.obj\0.png", 10), Nearby).path.empty());
}

TEST_CASE("a model that is a link reads what its neighbours link to in the same store, and nothing else") {
  const std::array<const char*, 3> stores[] = {
      {"blobs/1f0", "blobs/a72", "blobs/c9d"},
      {"cache/md5/1f/03", "cache/md5/a7/25", "cache/md5/c9/d1"},
      {".git/annex/objects/Xk/3p/K1/K1", ".git/annex/objects/0w/Zq/K2/K2", ".git/annex/objects/fM/9g/K3/K3"},
      {"originals/a.obj", "originals/parts/a.mtl", "originals/parts/maps/t.pgm"}};
  for (const auto& [model, library, texture] : stores) {
    const ModelFolder folder;
    const auto link = [&](const std::string& name, const char* target, std::string_view content) {
      const fs::path path = folder / ("snapshots/main/chair/" + name);
      fs::create_directories(path.parent_path());
      fs::create_symlink(folder.write(target, content).lexically_relative(path.parent_path()), path);
      return path;
    };
    const fs::path path = link("a.obj", model, "mtllib lib/a.mtl\nusemtl m\nv 0 0 0\np 1");
    link("lib/a.mtl", library, "newmtl m\nmap_Kd deep/er/T.pgm");
    link("lib/deep/er/t.pgm", texture, greyRow({7}));
    const Model loaded = loadModel(path);
    CHECK(allWarnings(loaded).empty());
    CHECK(decodeImage(loaded.images.at(0))(0, 0).r == 7);

    link("elsewhere.pgm", "private/t.pgm", "x");
    link("above.pgm", "t.pgm", "x");
    AssetFinder assets(path, {});
    for (const std::string& name : {std::string("elsewhere.pgm"), std::string("above.pgm"),
                                    std::string("../../../") + texture, (folder / texture).string()})
      CHECK_SAYS(assets.find(name, AsWritten).problem, "is outside");
    AssetFinder ofPlainFile(folder.write("snapshots/main/chair/b.obj", "x"), {});
    CHECK_SAYS(ofPlainFile.find("lib/a.mtl", AsWritten).problem, "is outside");
  }
}

TEST_CASE("a URL is refused by name, and a loop of links is not followed for ever") {
  const ModelFolder folder;
  fs::create_symlink("loop", folder / "loop");
  AssetFinder assets(folder / "a.obj", {});
  CHECK_SAYS(assets.find("https://models.invalid/a.png", Nearby).problem, "a.png' is on the network");
  CHECK_SAYS(assets.find("\\\\server.invalid\\share\\a.png", Nearby).problem, "is on the network");
  CHECK(assets.find("loop", Nearby).path.empty());
}

TEST_CASE("a buffer out of reach is an error, and a texture out of reach a warning") {
  const ModelFolder folder;
  Gltf file;
  folder.write("shared/a.bin", file.binary());
  folder.write("shared/a.pgm", greyRow({1}));
  file.set("/images/0/uri", R"("%2E%2E/shared/a.pgm")")
      .set("/textures/0/source", "0")
      .set("/materials/0/normalTexture/index", "0");
  const Model plain = loadModel(folder.write("model/a.glb", file.glb()));
  CHECK(!plain.materials[0].normalTexture);
  CHECK_SAYS(allWarnings(plain), "'../shared/a.pgm' is outside");

  const fs::path path =
      folder.write("model/a.gltf", file.set("/buffers/0/uri", R"("../shared/a.bin")").json());
  CHECK_SAYS(errorOf([&] { loadModel(path); }), "'../shared/a.bin' is outside");
  CHECK(loadModel(path, {.assetRoots = {folder / "shared"}}).images.size() == 1);
}

}  // namespace rastrum::test
