#include <cmath>

#include "raster/thread_pool.h"
#include "tests/scene/formats/fixtures.h"

namespace rastrum::test {

TEST_CASE("glTF: a primitive without a material gets the specification's default, and no normals") {
  const Model model = Gltf().load();
  CHECK(cornersOf(model) == kTriangle);
  CHECK(onlyPrimitive(model).normals.empty());
  CHECK(onlyPrimitive(model).bounds.high == glm::dvec3(1, 0.5, 0));
  const Material& material = model.materials.at(onlyPrimitive(model).material);
  CHECK((material.metallic == 1 && material.roughness == 1 && !material.doubleSided));
}

TEST_CASE("glTF: normalized integers follow the specification's equations") {
  Gltf file;
  const std::string normalized = R"("normalized": true)";
  file.setInPrimitive(
      "/attributes/NORMAL",
      file.addAccessor(bytesOf<int8_t>({127, -127, -128, 0, 0, 0, 0, 0, 0}), 5120, "VEC3", 3, normalized));
  file.setInPrimitive(
      "/attributes/COLOR_0",
      file.addAccessor(bytesOf<uint16_t>({65535, 0, 13107, 0, 0, 0, 0, 0, 0}), 5123, "VEC3", 3, normalized));
  file.setInPrimitive("/attributes/TEXCOORD_0",
                      file.addAccessor(bytesOf<uint8_t>({51, 255, 0, 0, 0, 0}), 5121, "VEC2", 3, normalized));
  file.setInPrimitive("/attributes/TEXCOORD_1",
                      file.addAccessor(bytesOf<int16_t>({-300, 7, 0, 0, 0, 0}), 5122, "VEC2", 3));
  const Primitive primitive = onlyPrimitive(file.load());
  CHECK(primitive.normals[0] == glm::vec3(1, -1, -1));
  CHECK(primitive.colors[0] == glm::vec4(1, 0, 0.2f, 1));
  CHECK(!primitive.colorsAreSrgb);
  CHECK(primitive.uvSets.at(0)[0] == glm::vec2(0.2f, 1));
  CHECK(primitive.uvSets.at(1)[0] == glm::vec2(-300, 7));
}

TEST_CASE("glTF: an interleaved accessor needs no padding after its last element") {
  Gltf file;
  file.set("/accessors/0/bufferView",
           file.addView(bytesOf<float>({9, 0, 0, 0, 9, 1, 0, 0, 9, 0, 0.5, 0}), R"("byteStride": 16)"));
  CHECK(cornersOf(file.set("/accessors/0/byteOffset", "4").load()) == kTriangle);
}

TEST_CASE("glTF: a sparse accessor replaces elements of its view, or of zeros") {
  Gltf file;
  file.set("/accessors/0/sparse", R"({"count": 1, "indices": {"componentType": 5121}})");
  file.set("/accessors/0/sparse/indices/bufferView", file.addView("\2"));
  file.set("/accessors/0/sparse/values/bufferView", file.addView(bytesOf<float>({7, 8, 9})));
  CHECK(cornersOf(file.load()) == Points{{0, 0, 0}, {1, 0, 0}, {7, 8, 9}});
  CHECK(cornersOf(file.set("/accessors/0/bufferView", "null").load()) ==
        Points{{0, 0, 0}, {0, 0, 0}, {7, 8, 9}});
  CHECK_SAYS(file.set("/accessors/0/count", "2").error(), "accessors[0].sparse replaces element 2");
}

TEST_CASE("glTF: primitives that share vertices keep only their own, with any number of threads") {
  Gltf file;
  Points shared;
  for (int i = 0; i < 1000; ++i) shared.emplace_back(i, 0, 0);
  const std::string positions = file.addFloats(shared);
  for (uint16_t i = 0; i < 8; ++i)
    file.set(fmt::format("/meshes/0/primitives/{}", i),
             fmt::format(R"({{"attributes": {{"POSITION": {}}}, "indices": {}}})", positions,
                         file.addAccessor(bytesOf<uint16_t>({999, i, 500}), 5123, "SCALAR", 3)));
  ThreadPool threads(3);
  const Model model = readModel(asBytes(file.glb()), "a.glb", {.threads = &threads});
  const Primitive& last = model.meshes[0].primitives.at(7);
  CHECK(last.positions.size() == 3);
  CHECK(atCorners(last, last.positions) == Points{{999, 0, 0}, {7, 0, 0}, {500, 0, 0}});
  CHECK(cornersOf(model) == cornersOf(file.load()));
}

TEST_CASE("glTF: samplers, UV sets and texture transforms reach the material") {
  Gltf file;
  file.set("/images", R"([{"uri": "data:,png"}, {"uri": "data:;base64,UDUgMSAxIDI1NSBB"}])")
      .set("/samplers/0", R"({"magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648})")
      .set("/textures/0", R"({"source": 0, "sampler": 0, "extensions": {"EXT_texture_webp": {"source": 1}}})")
      .set("/materials/0/occlusionTexture",
           R"({"index": 0, "strength": 0.5, "extensions": {"KHR_texture_transform":
          {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.25], "texCoord": 1}}})");
  const Model model = file.load();
  const TextureUse& use = model.materials[0].occlusionTexture;
  REQUIRE(model.images.size() == 1);
  CHECK(asText(model.images[use.image].source.bytes) == "P5 1 1 255 A");
  CHECK(use.sampling == Sampling{Filter::Nearest, Filter::Linear, MipFilter::Nearest, Wrap::ClampToEdge,
                                 Wrap::MirroredRepeat});
  CHECK((use.uvSet == 1 && use.scale == 0.5f));
  // A quarter turn counter-clockwise: U runs up the image from its lower left corner, and V to the right.
  CHECK(isNear({use.uvTransform * glm::vec3(1, 0, 1), 0}, {0, 0.5, 0}));
  CHECK(isNear({use.uvTransform * glm::vec3(0, 1, 1), 0}, {0.25, 1, 0}));
}

TEST_CASE("glTF: material extensions and variants are read over their defaults") {
  Gltf file;
  file.set("/materials", R"([{"alphaMode": "MASK", "extensions": {
      "KHR_materials_unlit": {}, "KHR_materials_ior": {"ior": 2}, "KHR_materials_sheen": {"sheenColorFactor": [1, 0, 0]},
      "KHR_materials_volume": {"thicknessFactor": 3}, "KHR_materials_clearcoat": {"clearcoatFactor": 0.5}}},
      {"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 1, 0, 1], "glossinessFactor": 0.25}}}])")
      .set("/extensions/KHR_materials_variants/variants", R"([{"name": "day"}, {"name": "night"}])")
      .setInPrimitive("/material", "0")
      .setInPrimitive("/extensions/KHR_materials_variants/mappings", R"([{"material": 1, "variants": [1]}])");
  const Model model = file.load();
  const Material &first = model.materials.at(0), &second = model.materials.at(1);
  CHECK((first.alphaMode == AlphaMode::Mask && first.alphaCutoff == 0.5f && first.unlit && first.ior == 2));
  CHECK((first.sheen.color == glm::vec3(1, 0, 0) && first.volume.thickness == 3 &&
         first.clearcoat.factor == 0.5f));
  CHECK(second.baseColor == glm::vec4(0, 1, 0, 1));
  CHECK(second.specularGlossiness.value().glossiness == 0.25f);
  CHECK(model.variants == std::vector<std::string>{"day", "night"});
  CHECK((onlyPrimitive(model).materialIn(0) == 0 && onlyPrimitive(model).materialIn(1) == 1));
}

TEST_CASE("glTF: an unknown extension is an error if required, and otherwise a warning") {
  Gltf file;
  const Model model = file.set("/extensionsUsed", R"(["ACME_fur", "KHR_mesh_quantization"])").load();
  CHECK(model.warnings.size() == 1);
  CHECK_SAYS(allWarnings(model), "'ACME_fur'");
  CHECK_SAYS(file.set("/extensionsRequired", R"(["ACME_fur"])").error(), "requires the extension 'ACME_fur'");
}

TEST_CASE("glTF: URIs may hold spaces, escapes, plus signs and any letters, after a byte-order mark") {
  const std::pair<const char*, const char*> cases[] = {{"a b.bin", "a b.bin"},
                                                       {"a%20b.bin", "a b.bin"},
                                                       {"a+b.bin", "a+b.bin"},
                                                       {"größe.bin", "größe.bin"},
                                                       {"gr%C3%B6%C3%9Fe.bin", "größe.bin"},
                                                       {"100%.bin", "100%.bin"},
                                                       {"a%20b.bin", "a%20b.bin"},
                                                       {"./sub/a.bin", "sub/a.bin"}};
  for (const auto& [uri, name] : cases) {
    const ModelFolder folder;
    Gltf file;
    folder.write(name, file.binary());
    file.set("/buffers/0/uri", fmt::format("\"{}\"", uri));
    CHECK(cornersOf(loadModel(folder.write("a.GlTF", "\xEF\xBB\xBF" + file.json()))) == kTriangle);
  }
}

TEST_CASE("glTF: a file without scenes shows its root nodes, or failing those its meshes") {
  Gltf file;
  file.set("/scenes", "null").set("/nodes/1", R"({"children": [0]})");
  CHECK(file.load().scenes.at(0).roots == std::vector{1});
  CHECK(file.set("/nodes", "null").load().nodes.at(0).mesh == 0);
}

TEST_CASE("glTF: a normal or tangent that is zero or not finite is made from its faces, and others stay") {
  Gltf file;
  file.setInPrimitive("/attributes/TEXCOORD_0", file.addFloats<glm::vec2>({{0, 1}, {1, 1}, {0, 0}}));
  file.setInPrimitive("/attributes/NORMAL", file.addFloats<glm::vec3>({{0, 0, 0}, {-NAN, 0, 1}, {0, 1, 1}}));
  file.setInPrimitive("/attributes/TANGENT",
                      file.addFloats<glm::vec4>({{INFINITY, 0, 0, 1}, {0, 1, 0, -NAN}, {-1, 0, 0, -1}}));
  const Primitive partly = onlyPrimitive(file.load());
  CHECK(partly.normals == Points{{0, 0, 1}, {0, 0, 1}, {0, 1, 1}});
  CHECK(partly.tangents == std::vector<glm::vec4>{{1, 0, 0, 1}, {1, 0, 0, 1}, {-1, 0, 0, -1}});

  file.setInPrimitive("/attributes/TANGENT", file.addFloats(std::vector(3, glm::vec4(0, 0, 0, 1))));
  CHECK(onlyPrimitive(file.load()).tangents.empty());
  file.setInPrimitive("/attributes/NORMAL", file.addFloats(Points(3, glm::vec3(NAN))));
  CHECK(onlyPrimitive(file.load()).normals.empty());
}

TEST_CASE("glTF: UVs, colours and factors that are not finite get their defaults") {
  Gltf file;
  file.setInPrimitive("/attributes/TEXCOORD_0", file.addFloats(std::vector(3, glm::vec2(-NAN, 0.5f))));
  file.setInPrimitive("/attributes/COLOR_0", file.addFloats(Points(3, {NAN, 0.5f, -INFINITY})));
  file.set("/materials/0", R"({"alphaCutoff": 1e300, "emissiveFactor": [-1e300, 1, 0]})");
  const Model model = file.load();
  CHECK(onlyPrimitive(model).uvSets[0][0] == glm::vec2(0, 0.5f));
  CHECK(onlyPrimitive(model).colors[0] == glm::vec4(1, 0.5f, 1, 1));
  CHECK(model.materials[0].alphaCutoff == 0.5f);
  CHECK(model.materials[0].emissive == glm::vec3(0, 1, 0));
}

TEST_CASE("glTF: dispersion and diffuse transmission may be required, and are read") {
  Gltf file;
  file.set("/extensionsRequired", R"(["KHR_materials_dispersion", "KHR_materials_diffuse_transmission"])")
      .set("/materials/0/extensions", R"({"KHR_materials_dispersion": {"dispersion": 2},
          "KHR_materials_diffuse_transmission":
              {"diffuseTransmissionFactor": 0.25, "diffuseTransmissionColorFactor": [1, 0, 0.5]}})");
  const Material material = file.load().materials.at(0);
  CHECK((material.dispersion == 2 && material.diffuseTransmission.factor == 0.25f));
  CHECK(material.diffuseTransmission.color == glm::vec3(1, 0, 0.5f));
}

}  // namespace rastrum::test
