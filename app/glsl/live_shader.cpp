#include "app/glsl/live_shader.h"

#include <algorithm>
#include <utility>

#include "app/failure.h"
#include "app/glsl/syntax.h"
#include "scene/image_file.h"
#include "scene/text/typed_value.h"

namespace rastrum {
namespace {

constexpr std::string_view kVertexDataNames = "position, normal, uv, color and tangent";

// For where the compiler's own words are about bytes, or about code that the user never sees.
std::string plainerMessage(std::string_view message, const GlslSource& source, double line) {
  const std::vector<CodeLine> lines = tokenizeCode(source.text);
  const double pastEnd = line - double(lines.size());
  if (pastEnd > 0 && pastEnd <= double(std::ranges::count(source.epilogue, '\n')))
    return "mainImage(out vec4, in vec2) cannot be called: a brace is left open, or it has other parameters";
  if (line < 1 || pastEnd > 0 || !message.ends_with("unexpected token")) return std::string(message);
  for (const CodeToken& token : lines[size_t(line) - 1])
    if (token.kind == CodeToken::Kind::Symbol && (token.text[0] & 0x80) != 0)
      return fmt::format("'{}' : outside comments, GLSL has only ASCII", token.text);
  return std::string(message);
}

// A line of the log reads "ERROR: 0:12: 'x' : undeclared identifier". Those without a number only sum up.
std::vector<ShaderFault> faultsIn(const GlslError& error, const ShaderFiles& files) {
  const bool isLinking = error.source == GlslError::kLinking;
  const GlslSource& source = files.sources[isLinking ? 1 : error.source];
  const int lastLine = int(std::ranges::count(source.text, '\n')) + int(!source.text.ends_with('\n'));
  std::vector<ShaderFault> faults;
  std::string whole;
  for (const std::string_view logLine : split(error.what(), "\n")) {
    std::vector<std::string_view> parts = split(logLine, ":");
    whole.append(whole.empty() || logLine.empty() ? "" : " ")
        .append(logLine.substr(logLine.starts_with("ERROR: ") ? 7 : 0));
    if (isLinking || parts.size() < 4 || parts[0] != "ERROR" ||
        logLine.ends_with("compilation terminated ") || parts[2].empty() ||
        parts[2].find_first_not_of("0123456789") != std::string_view::npos)
      continue;
    const int line = int(std::clamp<double>(parseNumber(parts[2]), 1, lastLine));
    std::string_view message = logLine.substr(parts[3].data() - logLine.data());
    if (message.starts_with(" '' :")) message.remove_prefix(5);
    message.remove_prefix(std::min(message.find_first_not_of(' '), message.size()));
    message.remove_suffix(message.size() - (message.find_last_not_of(' ') + 1));
    const std::string plain = plainerMessage(message, source, parseNumber(parts[2]));
    const std::string text = fmt::format("{}:{}: {}", source.name, line, plain);
    if (faults.empty() || faults.back().text != text) faults.push_back({error.source, line, plain, text});
  }
  if (isLinking && !files.hasVertexFile && whole.find("vertex shader does not declare") != std::string::npos)
    whole += fmt::format("; the built-in one gives {}", kVertexDataNames);
  if (faults.empty()) faults.push_back({.message = whole, .text = source.name + ": " + whole});
  return faults;
}

// The inspector takes the first attribute for the position.
glsl::LinkOptions positionFirst(const GlslOutline& vertex) {
  for (const GlslOutline::Declaration& input : vertex.declarations)
    if ((input.storage == "in" || input.storage == "attribute") && !vertex.words.contains("location") &&
        vertexDataNamed(input.name) == VertexData::Position)
      return {.attributeLocations = {{input.name, 0}}};
  return {};
}

std::vector<VertexData> vertexDataOfSlots(const glsl::Interface& interface, const GlslSource& vertex) {
  std::vector<VertexData> slots;
  for (const int location : interface.locationOfSlot) {
    // A matrix or an array has several locations, and is refused at its first.
    const glsl::LocatedVariable& attribute =
        *std::ranges::find(interface.attributes, location, &glsl::LocatedVariable::location);
    const std::optional<VertexData> data = vertexDataNamed(attribute.name);
    if (!data || attribute.type.scalar != glsl::Scalar::Float || attribute.type.columns > 1 ||
        attribute.arraySize > 0)
      throw Error("{}: there is no data for the attribute `{}`; there are {}, as vectors of floats",
                  vertex.name, attribute.name, kVertexDataNames);
    slots.push_back(*data);
  }
  return slots;
}

const StarterUniform* memberNamed(const DrawValues& values, std::string_view name) {
  const auto found = std::ranges::find(values.members, name, &StarterUniform::name);
  return found == values.members.end() ? nullptr : &*found;
}

glm::mat4 valueInDraw(const UniformSetting& setting, const DrawValues& values) {
  if (setting.wasSet) return setting.value;
  const StarterUniform* member = memberNamed(values, setting.uniform->name);
  if (member != nullptr && setting.element < std::ssize(member->elements))
    return member->elements[setting.element];
  return setting.provided != nullptr ? glm::mat4(setting.provided->value(values)) : setting.value;
}

}  // namespace

LiveShader::LiveShader(const std::filesystem::path& file, Renderer& renderer,
                       std::optional<Original> inLesson)
    : paths(shaderPathsOf(file)), original(std::move(inLesson)) {
  reload(renderer);
  if (faults.empty()) return;
  Failure failure(ExitCode::Failure, "{}", faults[0].text);
  for (const ShaderFault& fault : std::span(faults).subspan(1)) failure.furtherLines.push_back(fault.text);
  throw Failure(std::move(failure));
}

void LiveShader::reload(Renderer& renderer) {
  try {
    const std::optional<ShaderFiles> before =
        std::exchange(files, ShaderFiles(paths, original ? original->starter->vertexShader() : ""));
    const bool isSame = before && std::ranges::equal(before->sources, files->sources, {}, &GlslSource::text,
                                                     &GlslSource::text);
    if (!isSame || !faults.empty()) compile(renderer);
    faults.clear();
  } catch (const GlslError& error) {
    faults = faultsIn(error, *files);
  } catch (const Error& error) {
    faults = {{.message = error.what(), .text = error.what()}};
  }
}

void LiveShader::compile(Renderer& renderer) {
  constexpr int kLatestVersion = 460;  // Tutorials name it, and use only 3.30.
  std::unique_ptr<GlslProgram> program = compileGlsl(files->sources, positionFirst(files->outlines[0]),
                                                     kLatestVersion, glsl::UnusedInputs::Kept);
  const glsl::Interface& linked = program->interface();
  std::vector<VertexData> slots =
      original ? std::vector<VertexData>() : vertexDataOfSlots(linked, files->sources[0]);
  // The first binding makes the machine code, which is the last thing that can fail.
  Framebuffer unused({1, 1});
  const std::vector<glsl::SamplerBinding> samplers(linked.samplerCount);
  renderer.inspect(unused, {}, [&](Frame& frame) { program->bind(frame, {.samplers = samplers}); });

  const std::vector<UniformSetting> earlier = std::exchange(settings, {});
  for (const glsl::Uniform& uniform : linked.uniforms)
    for (int element = 0; !uniform.type.sampler && element < std::max(uniform.arraySize, 1); ++element)
      settings.emplace_back(linked, uniform, element, files->find(uniform.name)).isLessonsOwn =
          original && std::ranges::count(original->members, uniform.name) > 0;
  keepSettingsOf(earlier);
  vertexData_ = std::move(slots);
  program_ = std::move(program);
}

void LiveShader::keepSettingsOf(std::span<const UniformSetting> earlier) {
  for (const UniformSetting& old : earlier)
    if (old.wasSet) setValues_[old.name] = {old.uniform->type, old.value};
  for (UniformSetting& setting : settings) {
    const auto kept = setValues_.find(setting.name);
    if (kept == setValues_.end() || kept->second.first != setting.uniform->type) continue;
    setting.value = kept->second.second;
    setting.wasSet = true;
    setting.widenRange();
  }
}

bool LiveShader::set(std::string_view name, std::string_view text,
                     std::vector<std::filesystem::path>& filesRead) {
  const auto uniform = std::ranges::find(interface().uniforms, name, &glsl::Uniform::name);
  if (uniform != interface().uniforms.end() && uniform->type.sampler == TextureType::TwoD) {
    images_.insert_or_assign(uniform->name,
                             Texture2D(loadImage(filesRead.emplace_back(text)), {.flipY = flipsImages}));
    return true;
  }
  const auto setting = std::ranges::find(settings, name, &UniformSetting::name);
  if (setting != settings.end()) setting->set(text);
  return setting != settings.end();
}

bool LiveShader::reads(ProvidedUniform::Source source) const {
  return std::ranges::any_of(settings, [&](const UniformSetting& setting) {
    return setting.provided != nullptr && setting.provided->source == source && !setting.isLessonsOwn;
  });
}

glsl::SamplerBinding LiveShader::samplerFor(const glsl::Uniform& uniform, const DrawValues& values) const {
  if (const auto image = images_.find(uniform.name); image != images_.end()) return {&image->second};
  if (const StarterUniform* member = memberNamed(values, uniform.name))
    return {member->texture, member->sampling, member->compare};
  const std::optional<TextureRole> role = textureRoleOf(uniform);
  return role ? values.texture(*role) : glsl::SamplerBinding();
}

BoundShader LiveShader::bind(Frame& frame, const DrawValues& values) const {
  // The loose uniforms, and then each block.
  std::vector<std::vector<int32_t>> words{std::vector<int32_t>(interface().uniformBytes / sizeof(int32_t))};
  for (const glsl::UniformBlock& block : interface().blocks)
    words.emplace_back(block.bytes / sizeof(int32_t));
  for (const UniformSetting& setting : settings)
    setting.write(valueInDraw(setting, values),
                  std::as_writable_bytes(std::span(words[setting.uniform->block + 1])));
  std::vector<std::span<const std::byte>> kept(words.size());
  std::ranges::transform(words, kept.begin(),
                         [&](const auto& each) { return std::as_bytes(frame.keep(each)); });

  std::vector<glsl::SamplerBinding> samplers(interface().samplerCount);
  for (const glsl::Uniform& uniform : interface().uniforms)
    if (uniform.type.sampler)
      std::fill_n(&samplers[uniform.offset], std::max(uniform.arraySize, 1), samplerFor(uniform, values));
  return program_->bind(frame, {kept[0], frame.keep(std::span(kept).subspan(1)), frame.keep(samplers)});
}

void LiveShaders::set(std::span<const std::string> assignments,
                      std::vector<std::filesystem::path>& filesRead) {
  for (const std::string_view assignment : assignments) {
    try {
      const std::string_view name = assignment.substr(0, assignment.find('='));
      if (name == assignment) throw Error("it needs a value, as in {}=1", name);
      bool isKnown = false;
      std::set<std::string_view> names;
      for (LiveShader& shader : all) {
        isKnown |= shader.set(name, assignment.substr(name.size() + 1), filesRead);
        for (const UniformSetting& setting : shader.settings)
          if (setting.isUsersOwn()) names.insert(setting.name);
      }
      if (!isKnown)
        throw Error("the shader uses no uniform '{}'; of its own, it has {}", name,
                    names.empty() ? "none" : fmt::to_string(fmt::join(names, ", ")));
    } catch (const Error& fault) {
      throw Error("--set={}: {}", assignment, fault.what());
    }
  }
}

bool LiveShaders::reads(ProvidedUniform::Source source) const {
  return std::ranges::any_of(all, [&](const LiveShader& shader) { return shader.reads(source); });
}

std::vector<std::filesystem::path> LiveShaders::paths() const {
  std::vector<std::filesystem::path> files;
  for (const LiveShader& shader : all) files.insert(files.end(), shader.paths.begin(), shader.paths.end());
  return files;
}

}  // namespace rastrum
