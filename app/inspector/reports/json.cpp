#include <nlohmann/json.hpp>

#include "app/inspector/reports/reports.h"
#include "app/inspector/resources.h"
#include "app/inspector/wording.h"

namespace rastrum::inspector {
namespace {

using Json = nlohmann::ordered_json;

template <int kLength, class T>
Json jsonOf(const glm::vec<kLength, T>& vector) {
  Json array = Json::array();
  for (int i = 0; i < kLength; ++i) array.push_back(vector[i]);
  return array;
}

template <class Items, class Convert>
Json jsonArray(const Items& items, const Convert& convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

Json rowJson(const Row& row) { return {{"name", row.name}, {"values", row.values}, {"text", row.words}}; }

Json valueJson(const trace::Value& value) { return {{"name", value.name}, {"values", Row(value).values}}; }

Json readJson(const trace::TextureRead& read) {
  const auto tapJson = [](const trace::Tap& tap) {
    return Json{{"level", tap.level},
                {"texel", jsonOf(tap.texel)},
                {"fraction", jsonOf(tap.fraction)},
                {"weight", tap.weight}};
  };
  return {{"size", jsonOf(read.texture->size())},
          {"face", read.texture->layerCount() > 1 ? Json(read.face) : Json()},
          {"uv", jsonOf(read.uv)},
          {"level_of_detail", read.levelOfDetail},
          {"taps", jsonArray(read.taps, tapJson)}};
}

Json sampleJson(const trace::SampleEvent& sample) {
  return {{"sample", sample.sample},
          {"outcome", nameOf(sample.outcome)},
          {"depth", sample.depth},
          {"depth_before", sample.depthBefore},
          {"stencil_before", sample.stencilBefore},
          {"stencil_after", sample.stencilAfter},
          {"color_before", jsonOf(sample.colorBefore)},
          {"color_after", jsonOf(sample.colorAfter)}};
}

Json eventJson(const Frame& frame, const trace::PixelEvent& event) {
  const Verdict verdict = verdictOn(frame, event);
  Json json{{"draw", event.draw},
            {"label", frame.draws()[event.draw].label},
            {"primitive", event.primitive},
            {"verdict", verdict.word},
            {"reason", verdict.reason}};
  if (event.samples.empty()) return json;
  json["varyings"] = jsonArray(event.varyings, valueJson);
  json["named"] = jsonArray(event.named, valueJson);
  json["texture_reads"] = jsonArray(event.textureReads, readJson);
  json["shaded"] = jsonOf(event.shaded);
  json["samples"] = jsonArray(event.samples, sampleJson);
  return json;
}

Json passJson(const PassEntry& pass) {
  return {{"name", pass.name},
          {"size", jsonOf(pass.size)},
          {"samples", pass.samples},
          {"layers", pass.layers},
          {"draws", pass.draws}};
}

Json causeJson(const Cause& cause) {
  const auto orNull = [](std::optional<size_t> number) { return number ? Json(*number) : Json(); };
  return {{"kind", cause.kind},
          {"pass", orNull(cause.pass)},
          {"draw", orNull(cause.draw)},
          {"sentence", cause.sentence}};
}

Json shaderValueJson(const ShaderValue& value) {
  Json numbers = jsonArray(value.numbers, [](double number) {
    return std::isfinite(number) ? Json(number)
                                 : Json(std::isnan(number) ? "NaN"
                                        : number > 0       ? "Infinity"
                                                           : "-Infinity");
  });
  return {{"name", value.name}, {"type", value.typeName()}, {"values", std::move(numbers)}};
}

Json stepJson(const trace::ShaderStep& step) {
  constexpr std::array kKinds{"", "entry", "call", "statement", "branch", "return", "discard"};
  return {{"line", step.line},
          {"function", step.function},
          {"kind", kKinds[size_t(step.kind)]},
          {"changes", jsonArray(step.changes, shaderValueJson)},
          {"result", jsonArray(step.result, shaderValueJson)}};
}

// A vertex shader has a run for each corner.
Json shaderJson(const FrameCapture& capture, ShaderStage stage) {
  const ShaderView view(capture, stage, 0);
  Json json{{"file", view.listing.name},
            {"first_line", view.firstLine},
            {"source", view.listing.text},
            {"note", view.note},
            {"runs", Json::array()}};
  for (int corner = 0; view.hasSteps() && corner < (stage == ShaderStage::Vertex ? view.corners : 1);
       ++corner)
    json["runs"].push_back(jsonArray(ShaderView(capture, stage, corner).run->steps, stepJson));
  return json;
}

Json shadersJson(const FrameCapture& capture) {
  if (!capture.hasPrimitive()) return nullptr;
  Json attributes = Json::array();
  for (size_t slot = 0; slot < capture.draw().attributes.size(); ++slot)
    attributes.push_back(capture.attributeName(slot));
  return {{"draw", capture.followed.draw},
          {"primitive", capture.followed.primitive},
          {"attributes", attributes},
          {"uniforms", jsonArray(trace::uniformsOf(capture.draw()), shaderValueJson)},
          {"vertex", shaderJson(capture, ShaderStage::Vertex)},
          {"fragment", shaderJson(capture, ShaderStage::Fragment)}};
}

Json pixelJson(const FrameCapture& capture) {
  const trace::PixelHistory& history = capture.history();
  return {
      {"version", kTraceVersion},
      {"subject", capture.subject.name()},
      {"passes", jsonArray(capture.pass.all, passJson)},
      {"pass", capture.pass.number},
      {"size", jsonOf(capture.frame.size())},
      {"pixel", jsonOf(capture.followed.pixel)},
      {"color", jsonOf(capture.savedColor())},
      {"clear_color", jsonOf(history.clearColor)},
      {"sample_colors", jsonArray(history.samples, [](Rgba8 color) { return jsonOf(color); })},
      {"events", jsonArray(history.events,
                           [&](const trace::PixelEvent& event) { return eventJson(capture.frame, event); })},
      {"shaders", shadersJson(capture)}};
}

// A model's names need not be valid UTF-8.
std::string printed(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::string historyJson(const FrameCapture& capture, const Diagnosis& diagnosis) {
  Json json = pixelJson(capture);
  json["causes"] = jsonArray(diagnosis.causes, causeJson);
  return printed(json);
}

std::string traceJson(const FrameCapture& capture, std::span<const Page> pages) {
  const auto countJson = [](const Count& count) {
    return Json{{"kind", count.kindName()}, {"count", count.number}, {"what", count.what}};
  };
  const auto tableJson = [](const Table& table) {
    return Json{{"title", table.title}, {"rows", jsonArray(table.rows, rowJson)}};
  };
  Json json = pixelJson(capture);
  json["draw"] = capture.followed.draw;
  json["label"] = capture.draw().label;
  json["primitive"] = capture.followed.primitive;
  json["draws"] = jsonArray(capture.frame.draws(), [](const Draw& draw) {
    return Json{{"label", draw.label}, {"primitives", draw.primitiveCount}};
  });
  json["resources"] = jsonArray(resourceTables(capture), tableJson);
  for (size_t index = 0; index < pages.size(); ++index) {
    const Stage& stage = *kStages[index];
    json["stages"].push_back({{"name", stage.name},
                              {"title", stage.title},
                              {"explanation", stage.explanation},
                              {"source", stage.source},
                              {"picture", pictureFileName(index)},
                              {"counts", jsonArray(pages[index].counts, countJson)},
                              {"tables", jsonArray(pages[index].tables, tableJson)}});
  }
  return printed(json);
}

}  // namespace rastrum::inspector
