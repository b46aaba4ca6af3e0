#include <fmt/format.h>

#include <csignal>
#include <map>
#include <set>

#include "app/io/output_file.h"
#include "scene/image_file.h"
#include "tests/app/shell.h"

namespace rastrum::test {
namespace {

struct Batch : Shell {
  Batch() {
    fs::create_directories(folder / "models/deep");
    for (const char* name : {"models/a.obj", "models/deep/a.obj", "models/{frame}.OBJ"})
      folder.write(name,
                   fmt::format("v 0 0 0\nv {} 0 0\nv 0 9 0\nv 0 0 5\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
                               std::string_view(name).size()));
  }

  std::map<fs::path, Bytes> filesIn(std::string_view name) const {
    std::map<fs::path, Bytes> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder / name))
      if (!entry.is_directory()) files[entry.path().lexically_relative(folder / name)] = readFile(entry);
    return files;
  }

  // What {model} stands for in a batch, in alphabetical order.
  std::string namesOf(const std::string& models) {
    fs::remove_all(folder / "out");
    REQUIRE(run("render --size=8x8 --shading=unlit -o out/{model}/a.png " + models) == 0);
    std::set<std::string> names;
    for (const auto& [name, bytes] : filesIn("out")) names.insert(name.parent_path());
    return fmt::to_string(fmt::join(names, " "));
  }
};

std::string everythingInto(std::string_view folder) {
  return fmt::format(
      " render models --size=24x16 --turntable=5 --shading=phong -o {0}/{{model}}-{{frame}}.png "
      "--ids={0}/{{model}}-{{frame}}.npy --camera-out={0}/{{model}}.json",
      folder);
}

}  // namespace

TEST_CASE_FIXTURE(Batch, "shards run by GNU parallel give, each file once, the bytes of a single run") {
  REQUIRE(run(everythingInto("whole") + " --threads=3") == 0);
  const auto whole = filesIn("whole");
  CHECK(whole.size() == 3 * (5 + 5 + 2));
  CHECK(whole.contains("deep/a-0004.png"));
  CHECK(whole.contains("{frame}-all.names.json"));

  REQUIRE(runScript("parallel \"$RASTRUM\"" + everythingInto("part{}") +
                    " --threads=1 --shard={}/3 ::: 1 2 3") == 0);
  std::map<fs::path, Bytes> joined;
  for (const char* part : {"part1", "part2", "part3"})
    for (const auto& file : filesIn(part)) CHECK(joined.insert(file).second);
  CHECK((joined == whole));
}

TEST_CASE_FIXTURE(Batch, "a batch that is stopped and resumed gives the files of one that ran through") {
  const std::string job = " render a.obj --size=64x64 --shading=lambert --turntable=200 --threads=2 -o ";
  REQUIRE(run(job + "whole/{frame}.png") == 0);
  for (const int signal : {SIGTERM, SIGKILL}) {
    // Nobody reads the pipe, so the run cannot end before the signal.
    CHECK(runScript(fmt::format(
              "rm -rf part; mkdir part; mkfifo part/0150.png; \"$RASTRUM\" {0} part/{{frame}}.png & "
              "while [ ! -e part/0100.png ] && kill -0 $!; do sleep 0.002; done; "
              "kill -{1} $!; wait $!",
              job, signal)) == 128 + signal);
    fs::remove(folder / "part/0150.png");
    if (signal != SIGKILL)
      for (const auto& [name, bytes] : filesIn("part")) CHECK(bytes == readFile(folder / "whole" / name));
    const auto written = fs::last_write_time(folder / "part/0100.png");
    REQUIRE(run(job + "part/{frame}.png --skip-existing") == 0);
    CHECK((fs::last_write_time(folder / "part/0100.png") == written));
    CHECK((filesIn("part") == filesIn("whole")));
  }
}

TEST_CASE_FIXTURE(Batch, "two jobs that write the same files both succeed, with the bytes of one") {
  const std::string job =
      "\"$RASTRUM\" render models --size=24x16 --shading=unlit --turntable=30 --threads=2 "
      "-o $out/{model}.gif --ids=$out/{model}-{frame}.npy --camera-out=$out/{model}.json";
  REQUIRE(runScript("out=one; " + job) == 0);
  for (const char* option : {"", "--skip-existing"}) {
    CHECK(runScript(fmt::format("out=two; rm -rf two; {0} {1} & {0} {1} && wait $!", job, option)) == 0);
    CHECK((filesIn("two") == filesIn("one")));
  }
}

TEST_CASE_FIXTURE(Batch, "a killed job's part file is removed, written or skipped, and a live job's is not") {
  for (const std::string option : {"", "--skip-existing"}) {
    fs::remove_all(folder / "out");
    fs::create_directory(folder / "out");
    FileWriter live(folder / "out/a.gif");
    live.append(asBytes("live"));
    const std::string job = "render a.obj --size=64x64 --shading=unlit -o out/a.gif " + option;
    REQUIRE(runScript("\"$RASTRUM\" " + job +
                      " --turntable=50000 & while [ -z \"$(find out -type f -size +1)\" ] && kill -0 $!; "
                      "do sleep 0.01; done; kill -9 $!; wait $!") == 128 + SIGKILL);
    REQUIRE(filesIn("out").size() == 2);
    folder.write("out/a.gif", "another job's");
    REQUIRE(run(job + " --turntable=2") == 0);
    live.finish();
    CHECK(filesIn("out").size() == 1);
    CHECK(asText(readFile(folder / "out/a.gif")) == "live");
  }
}

TEST_CASE_FIXTURE(Batch, "an animation that another job finishes first still gets all its frames") {
  // The job waits at the pipe, with its animation begun, until the other's file is there.
  const std::string job = "render a.obj --size=16x16 --shading=unlit --turntable=9 --threads=1 ";
  REQUIRE(run(job + "-o alone.gif") == 0);
  CHECK(runScript("mkfifo 0003.npy; \"$RASTRUM\" " + job +
                  "-o a.gif --depth={frame}.npy --skip-existing & "
                  "while [ ! -e 0002.npy ] && kill -0 $!; do sleep 0.002; done; "
                  "echo other >a.gif; kill -0 $! && cat 0003.npy >/dev/null; wait $!") == 0);
  CHECK(readFile(folder / "a.gif") == readFile(folder / "alone.gif"));
}

TEST_CASE_FIXTURE(Batch, "--skip-existing keeps a file only if it holds something") {
  folder.write("out/0000.png", "");
  folder.write("out/0001.png", "kept");
  REQUIRE(run("render a.obj --size=8x8 --shading=unlit --turntable=2 -o out/{frame}.png --skip-existing") ==
          0);
  CHECK(loadImage(folder / "out/0000.png").width() == 8);
  CHECK(asText(readFile(folder / "out/0001.png")) == "kept");
}

TEST_CASE_FIXTURE(Batch, "an animation goes to the disk as it is drawn, and a signal takes it away again") {
  for (const char* name : {"a.gif", "a.webp"}) {
    CHECK(runScript(fmt::format("mkdir -p out; \"$RASTRUM\" render a.obj --size=64x64 --shading=lambert "
                                "--turntable=50000 -o out/{} & "
                                "while [ -z \"$(find out -type f -size +8)\" ] && kill -0 $!; do sleep 0.01; "
                                "done; kill $!; wait $!",
                                name)) == 128 + SIGTERM);
    CHECK(filesIn("out").empty());
  }
}

TEST_CASE_FIXTURE(Batch, "an animation is the same in a file and through a pipe") {
  for (const std::string format : {"gif", "webp"}) {
    const std::string job = "render a.obj --size=24x16 --shading=lambert --turntable=5 --format=" + format;
    REQUIRE(run(job + " -o file") == 0);
    for (const char* pipe : {"-", "/dev/stdout"}) {
      REQUIRE(run(job + " -o " + pipe + " | cat >piped") == 0);
      CHECK(readFile(folder / "piped") == readFile(folder / "file"));
    }
  }
}

TEST_CASE_FIXTURE(Batch, "a bad model is named in the summary and does not stop the rest") {
  folder.write("models/broken.glb", "glTF");
  CHECK(run("render models --size=8x8 -o out/{model}.jpg") == 1);
  CHECK_SAYS(said, "1 of 4 models failed:\n  models/broken.glb");
  CHECK(filesIn("out").size() == 3);
}

TEST_CASE_FIXTURE(Batch, "a picture that shows nothing gets a warning that names its model and the cause") {
  CHECK(run("render a.obj --size=16x16 --eye=0,0,9 --target=0,0,10 -o a.png") == 0);
  CHECK_SAYS(said, "a.obj: the picture shows nothing: everything is");
}

TEST_CASE_FIXTURE(Batch, "a model looks the same alone and after others") {
  REQUIRE(run("render models --size=16x16 --threads=1 -o out/{model}.png") == 0);
  REQUIRE(run("render models/deep/a.obj --size=16x16 -o alone.png") == 0);
  CHECK(readFile(folder / "out/deep/a.png") == readFile(folder / "alone.png"));
}

TEST_CASE_FIXTURE(Batch, "links to folders are followed, and each folder is listed once, by its real name") {
  fs::create_directories(folder / "store/inner");
  fs::copy(model, folder / "store/inner/b.obj");
  const std::pair<const char*, const char*> links[] = {
      {"models/linked", "../store"}, {"models/same", "../store"}, {"models/alias", "deep"},
      {"models/deep/loop", ".."},    {"store/back", "../models"}, {"models/up", ".."},
      {"models/broken", "nowhere"},  {"models/itself", "itself"}};
  for (const auto& [link, target] : links) fs::create_directory_symlink(target, folder / link);
  CHECK(namesOf("models") == "a deep/a linked/inner/b {frame}");
}

TEST_CASE_FIXTURE(Batch, "a model keeps its extension only where its name would clash or leave the folder") {
  for (const char* name : {"models/a.OBJ", "models/a.obj.obj", "...obj", "..obj"})
    fs::copy(model, folder / name);
  folder.write("models/a.stl",
               "solid\nfacet normal 0 0 0\nouter loop\nvertex -1 0 -1\nvertex 1 0 -1\nvertex 0 0 1\n"
               "endloop\nendfacet\nendsolid\n");
  CHECK(namesOf("models/") == "a.OBJ a.obj a.obj.obj a.stl deep/a {frame}");
  CHECK(namesOf("a.obj models/a.stl") == "a.obj a.stl");
  CHECK(namesOf("a.obj ...obj ..obj") == "...obj ..obj a");
}

TEST_CASE_FIXTURE(Batch, "the summary counts the models in formats that are not read") {
  for (const char* name : {"b.fbx", "deep/c.FBX", "other/d.usdz", "notes.txt", "a.mtl", ".hidden.fbx"})
    folder.write(std::string("models/") + name, "x");
  CHECK(namesOf("models") == "a deep/a {frame}");
  CHECK_SAYS(said, "skipped 3 model files in formats that rastrum does not read (2 .fbx, 1 .usdz)");
  CHECK(run("render models/other -o {model}.png") == 1);
  CHECK_SAYS(said, "only 1 model file in a format that rastrum does not read (1 .usdz)");
}

TEST_CASE_FIXTURE(Batch, "names that cannot work are refused before anything is written") {
  const std::pair<const char*, const char*> mistakes[] = {
      {"models -o out/a.png", "put {model} in the name"},
      {"a.obj models/a.obj -o out/{model}.png", "a.obj and models/a.obj would both be written to out/a.png"},
      {"a.obj --turntable=2 -o out/a.png", "put {frame} in it"},
      {"a.obj -o out/a.png --depth=out/../out/a.png", "two outputs"},
      {"a.obj -o out/{name}.png", "may hold {model} and {frame}"},
      {"a.obj --depth=out/a.tiff", ".npy or .png or .exr"},
      {"a.obj -o out/a.jpg --background=0,0,0,0", "transparent"},
      {"a.obj -o out/a.png --shard=0/2", "--shard"},
      {"a.obj", "nothing to write"}};
  for (const auto& [arguments, message] : mistakes) {
    CHECK(run(std::string("render ") + arguments) == 2);
    CHECK_SAYS(said, message);
    CHECK_FALSE(fs::exists(folder / "out"));
  }
}

TEST_CASE_FIXTURE(Batch, "a folder that cannot be made is named, with the cause") {
  CHECK(run("render a.obj --size=8x8 --shading=unlit -o a.obj/out/a.png") == 1);
  CHECK_SAYS(said, "a.obj/out: cannot make this folder: Not a directory");
  CHECK(run("render a.obj --size=8x8 --shading=unlit -o new/" + std::string(300, 'x') + "/a.png") == 1);
  CHECK_SAYS(said, "x: cannot make this folder: File name too long");
}

TEST_CASE_FIXTURE(Batch, "one model's picture never replaces another's texture") {
  REQUIRE(run("render --lesson=varyings --size=8x8 -o a.png") == 0);
  const Bytes texture = readFile(folder / "a.png");
  folder.write("b.mtl", "newmtl m\nmap_Kd a.png\n");
  folder.write("b.obj", "mtllib b.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  CHECK(run("render a.obj b.obj --size=8x8 -o {model}.png") == 1);
  CHECK_SAYS(said, "a.png: this is one of the inputs");
  CHECK(readFile(folder / "a.png") == texture);
}

TEST_CASE_FIXTURE(Batch, "a turntable keeps a long model whole at every angle, and streams frames in order") {
  const std::string job =
      "render models/deep/a.obj --size=32x48 --turntable=24 --background=0,0,0,0 --threads=3";
  REQUIRE(run(job + " -o out/{frame}.png") == 0);
  REQUIRE(run(job + " --format=rgba -o - >stream") == 0);
  Bytes frames;
  for (const auto& [name, bytes] : filesIn("out")) {
    const Image image = decodeImage(bytes, "frame");
    for (int y = 0; y < image.height(); ++y) CHECK(image(0, y).a + image(31, y).a == 0);
    frames.insert(frames.end(), &image(0, 0).r, &image(0, 0).r + image.pixels().size_bytes());
  }
  CHECK(frames.size() == 24 * 32 * 48 * 4);
  CHECK((readFile(folder / "stream") == frames));
}

TEST_CASE_FIXTURE(Batch, "frame i of an animation shows the time i / fps, up to its end") {
  Gltf gltf;
  const std::string times = gltf.addFloats(std::vector{0.0F, 0.8F}),
                    places = gltf.addFloats(Points{{0, 0, 0}, {1, 0, 0}});
  gltf.set("/animations", fmt::format(R"([{{"samplers": [{{"input": {}, "output": {}}}],
      "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}]}}])",
                                      times, places));
  folder.write("slide.glb", gltf.glb());
  const std::string job = "render slide.glb --size=32x32 --eye=1,0,5 --target=1,0,0 --threads=2";
  REQUIRE(run(job + " --fps=5 -o out/{frame}.png") == 0);
  REQUIRE(run(job + " --time=0.6 -o still.png") == 0);
  const auto frames = filesIn("out");
  CHECK(frames.size() == 4);
  CHECK(frames.at("0003.png") == readFile(folder / "still.png"));
  CHECK(frames.at("0003.png") != frames.at("0002.png"));
}

TEST_CASE_FIXTURE(Batch,
                  "a picture further from its reference than the threshold exits with 3 and shows where") {
  const std::string job = "render a.obj --size=16x16 --eye=0,0,9 --target=0,0,10 ";  // Only background.
  REQUIRE(run(job + "--background=0,0,0 -o ref.png") == 0);
  CHECK(run(job + "--background=0,0,0 --ref=ref.png") == 0);
  // One channel of four is off by 0.2, so the root mean square is 0.1.
  CHECK(run(job + "--background=0.2,0,0 --ref=ref.png --ref-threshold=0.101") == 0);
  CHECK_FALSE(fs::exists(folder / "ref.diff.png"));
  CHECK(run(job + "--background=0.2,0,0 --ref=ref.png --ref-threshold=0.099") == 3);
  CHECK(loadImage(folder / "ref.diff.png")(3, 3).r == 255);
  CHECK(run("render a.obj --size=8x8 --ref=ref.png") == 3);
  CHECK(run(job + "--ref=missing.png") == 1);
  CHECK(run(job + "--ref=ref.png -o ref.png") == 1);
}

}  // namespace rastrum::test
