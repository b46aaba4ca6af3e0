// A capture is played with a stand-in for each program, since the compiler would take all of the time.
#include "gl/capture/file.h"
#include "gl/capture/player.h"
#include "tests/fuzz/targets.h"

namespace rastrum::fuzz {
namespace {

constexpr rastrum::capture::Limits kSmall{.jsonBytes = 1 << 20,
                                          .dataBytes = 1 << 20,
                                          .textureBytes = 16 << 20,
                                          .vertices = 1 << 16,
                                          .samples = 1 << 22};

// It fetches every attribute, takes the first for the position, and gives no colour.
rastrum::capture::LinkedProgram standInFor(const rastrum::capture::ProgramRecord& record,
                                           const glsl::LinkOptions&) {
  struct StandIn {
    glsl::Interface interface;
    std::vector<int> sizes;
    Program program{};
  };
  const auto made = std::make_shared<StandIn>();
  for (const auto& attribute :
       std::span(record.attributes).first(std::min<size_t>(record.attributes.size(), kMaxAttributes)))
    made->interface.locationOfSlot.push_back(attribute.location);
  if (record.attributes.empty()) made->interface.locationOfSlot = {0};
  made->sizes.assign(made->interface.locationOfSlot.size(), 4);
  made->program.attributeSizes = made->sizes;
  made->program.shadeVertices = [](const void*, VertexPacket& packet) {
    packet.clipPosition = packet.attributes[0];
  };
  made->program.shadeFragments = [](const void*, const FragmentBatch&) {};
  return {&made->interface,
          [made](Frame&, const glsl::Bindings&) { return BoundShader{.program = &made->program}; }};
}

// Checksums would stop nearly every mutation, so the parts may also come bare: the JSON, a zero, and the
// data.
rastrum::capture::Capture readEither(std::string_view text) {
  if (!text.starts_with('{')) return rastrum::capture::decode(text, kSmall);
  const size_t end = std::min(text.find('\0'), text.size());
  rastrum::capture::Capture result = rastrum::capture::fromJson(text.substr(0, end));
  result.data.add(std::as_bytes(std::span(text.substr(std::min(end + 1, text.size())))));
  check(result, kSmall);
  return result;
}

}  // namespace

void capture(ByteView bytes) {
  static Renderer renderer({.threads = 1});
  rastrum::capture::Player(readEither(asText(bytes)), standInFor).play(renderer);
}

}  // namespace rastrum::fuzz
