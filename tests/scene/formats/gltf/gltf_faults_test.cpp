#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {

TEST_CASE("glTF: an error names the file and the part at fault") {
  struct Fault {
    const char *pointer, *value, *message;
  };
  const Fault faults[] = {
      {"/asset/version", R"("1.0")", "a.glb: this is glTF version '1.0'"},
      {"/asset/minVersion", R"("2.1")", "needs glTF version '2.1'"},
      {"/accessors/0/count", "4", "accessors[0] has 4 elements that end at byte 48, past the 36 bytes"},
      {"/accessors/0/count", "-1", "accessors[0].count is -1"},
      {"/accessors/0/count", "1e15", "above the limit"},
      {"/accessors/0/byteOffset", "9007199254740992", "past the 36 bytes"},
      {"/accessors/0/type", R"("VEC2")", "attributes.POSITION needs elements of 3 numbers"},
      {"/accessors/0/componentType", "5124", "accessors[0].componentType is 5124"},
      {"/accessors/0/bufferView", "1", "accessors[0].bufferView is 1, but there are 1 buffer views"},
      {"/bufferViews/0/byteOffset", "4", "bufferViews[0] ends at byte 40"},
      {"/bufferViews/0/byteStride", "8", "stride is 8"},
      {"/buffers/0/byteLength", "40", "buffers[0] is cut short"},
      {"/buffers/0/uri", R"("gone.bin")", "buffers[0].uri 'gone.bin' was not found"},
      {"/buffers/0/uri", R"("data:;base64,@")", "not base64"},
      {"/meshes/0/primitives/0/mode", "7", "meshes[0].primitives[0].mode is 7"},
      {"/meshes/0/primitives/0/material", "0", "material is 0, but there are 0 materials"},
      {"/materials/0/normalTexture/index", "0", "materials[0].normalTexture.index is 0"},
      {"/materials/0/alphaMode", R"("GLASS")", "must be one of OPAQUE, MASK, BLEND"},
      {"/nodes/0", R"({"name": "Door", "mesh": 1})", "nodes[0]('Door').mesh is 1"},
      {"/nodes/0/scale", "[1, 2]", "nodes[0].scale must be an array of 3 numbers"},
      {"/nodes/0/children", "[0]", "nodes[0] is its own ancestor"},
      {"/nodes", R"([{}, {"children": [2]}, {"children": [1]}])", "is its own ancestor"},
      {"/nodes", R"([{"children": [1, 1]}, {}])", "nodes[1] is a child twice"},
      {"/nodes/1", R"({"children": [0]})", "scenes[0].nodes[0] is 0, which is no root"},
      {"/nodes", "{}", "nodes must be an array"},
      {"/scene", "1", "scene is 1, but there are 1 scenes"},
      {"/skins/0/joints", "[]", "skins[0] has no joints"},
  };
  for (const Fault& fault : faults) CHECK_SAYS(Gltf().set(fault.pointer, fault.value).error(), fault.message);
}

TEST_CASE("glTF: indices, attribute counts, joints and key frames are checked against each other") {
  Gltf file;
  SUBCASE("index") {
    file.setInPrimitive("/indices", file.addAccessor(bytesOf<uint8_t>({0, 3, 1}), 5121, "SCALAR", 3));
    CHECK_SAYS(file.error(), "has index 3 at position 1, past its 3 vertices");
  }
  SUBCASE("attribute") {
    file.setInPrimitive("/attributes/NORMAL", file.addFloats(Points(2, glm::vec3(1))));
    CHECK_SAYS(file.error(), "NORMAL has 2 elements, but there are 3 positions");
  }
  SUBCASE("joint") {
    file.setInPrimitive("/attributes/JOINTS_0", file.addAccessor(std::string(12, '\1'), 5121, "VEC4", 3));
    file.setInPrimitive("/attributes/WEIGHTS_0", file.addFloats(std::vector(3, glm::vec4(0.25f))));
    CHECK_SAYS(file.set("/skins/0/joints", "[0]").set("/nodes/0/skin", "0").error(),
               "uses joint 1, but its skin has 1");
  }
  SUBCASE("key frames") {
    file.set(
        "/animations/0",
        R"({"channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}], "samplers": [{"output": 0}]})");
    CHECK_SAYS(file.set("/animations/0/samplers/0/input", file.addFloats<float>({0, 1})).error(),
               "has 3 outputs");
    CHECK_SAYS(file.set("/animations/0/samplers/0/input", file.addFloats<float>({0, 2, 1})).error(),
               "rising");
  }
}

TEST_CASE("glTF: a file cut short anywhere is an error") {
  const Gltf file;
  for (const std::string& whole : {file.glb(), file.json()})
    for (size_t size = 0; size < whole.size(); ++size)
      CHECK_SAYS(errorOf("a.glb", whole.substr(0, size)), "a.glb: ");
}

TEST_CASE("glTF: a small file cannot claim or multiply its way to a huge model") {
  Gltf file;
  const auto zeros = [&](size_t count) { return file.addAccessor("", 5126, "VEC3", count); };
  SUBCASE("an accessor without data") {
    CHECK_SAYS(file.setInPrimitive("/attributes/POSITION", zeros(900'000'000)).error(), "MiB of memory");
  }
  SUBCASE("a shared accessor") {
    const std::string primitive = R"({"attributes": {"POSITION": )" + zeros(1'000'000) + "}}";
    for (int i = 0; i < 100; ++i) file.set("/meshes/0/primitives/-", primitive);
    CHECK_SAYS(file.error(), "MiB of memory");
  }
  SUBCASE("instances") {
    const std::string scales = "/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE";
    CHECK_SAYS(file.set(scales, zeros(3'000'000)).error(), "limit of 2000000 draws");
    file.set(scales, zeros(1'000'000)).setInPrimitive("/attributes/POSITION", zeros(9000));
    CHECK_SAYS(file.error(), "drawn vertices");
  }
  SUBCASE("morph targets of instances") {
    file.set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", zeros(20'000))
        .setInPrimitive("/attributes/POSITION", zeros(1000));
    for (int i = 0; i < 200; ++i) file.setInPrimitive("/targets/-", "{}");
    CHECK_SAYS(file.error(), "drawn vertices");
  }
  SUBCASE("UV sets") {
    const std::string uvs = file.addAccessor("", 5126, "VEC2", 3);
    for (int i = 0; i <= 32; ++i) file.setInPrimitive(fmt::format("/attributes/TEXCOORD_{}", i), uvs);
    CHECK_SAYS(file.error(), "TEXCOORD_32 is past the limit");
  }
  SUBCASE("a sparse accessor") {
    file.set("/accessors/0", R"({"componentType": 5126, "type": "VEC3", "count": 900000000, "sparse":
        {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}, "values": {"bufferView": 0}}})");
    CHECK_SAYS(file.error(), "MiB of memory");
  }
  SUBCASE("textures") {
    for (int i = 0; i < 17; ++i)
      file.set("/images/-", R"({"uri": "data:,P5 16384 16384 255 x"})")
          .set("/textures/-", fmt::format(R"({{"source": {}}})", i))
          .set("/materials/-", fmt::format(R"({{"emissiveTexture": {{"index": {}}}}})", i));
    CHECK_SAYS(file.error(), "its textures have 4563402752 pixels");
  }
  SUBCASE("nesting") { CHECK_SAYS(errorOf("a.gltf", std::string(100'000, '[')), "nested more than 256"); }
}

TEST_CASE("the extension chooses the reader, and a file that is no model says what it is") {
  const ModelFolder folder;
  CHECK(loadModel(folder.write("a.Glb", Gltf().glb())).format == "glTF");
  CHECK(loadModel(folder.write("a.OBJ", "v 0 0 0")).format == "OBJ");
  CHECK_SAYS(errorOf([&] { loadModel(folder.write("a.fbx", "x")); }), "a.fbx: a model's name must end in");
  CHECK_SAYS(errorOf([&] { loadModel(folder / "gone.obj"); }), "gone.obj");
  CHECK_SAYS(errorOf("a.stl", ""), "the file is empty");
  CHECK_SAYS(errorOf("a.glb", "version https://git-lfs.github.com/spec/v1\n"), "git lfs pull");
}

TEST_CASE("progress rises to 1, and may cancel the load") {
  const std::string glb = Gltf().glb();
  std::vector<double> shares;
  readModel(asBytes(glb), "a.glb", {.progress = [&](double share) { shares.push_back(share); }});
  CHECK(std::is_sorted(shares.begin(), shares.end()));
  CHECK(shares.back() == 1);
  struct Cancelled {};
  CHECK_THROWS_AS(readModel(asBytes(glb), "a.glb", {.progress = [](double) { throw Cancelled(); }}),
                  Cancelled);
}

}  // namespace rastrum::test
