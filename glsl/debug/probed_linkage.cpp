#include "glsl/debug/probed_linkage.h"

#include <algorithm>
#include <utility>

#include "glsl/compile.h"

namespace rastrum::glsl {
namespace {

// A line ends with \n, \r\n or \r.
std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
  }
  return lines;
}

std::string_view afterBlanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

// The other lines keep their numbers.
std::string withoutDirective(std::string_view text, std::string_view name) {
  std::string kept;
  for (const std::string_view line : linesOf(text)) {
    const std::string_view start = afterBlanks(line);
    const bool isThatOne = start.starts_with('#') && afterBlanks(start.substr(1)).starts_with(name);
    kept.append(isThatOne ? "// " : "").append(line) += '\n';
  }
  return kept;
}

std::string wholeText(const Source& source) {
  if (source.prologue.empty()) return source.text + '\n' + source.epilogue;
  return source.prologue + withoutDirective(source.text, "version") + source.epilogue;
}

std::vector<const Parse*> pointersTo(const std::vector<Parse>& parses) {
  std::vector<const Parse*> pointers(parses.size());
  std::ranges::transform(parses, pointers.begin(), [](const Parse& parse) { return &parse; });
  return pointers;
}

// All the shaders of a stage as one, if there are any. The probes' lines are those of its listing.
std::optional<Parse> parseWithProbes(const ProgramSources& program, Stage stage, std::vector<Probe>& probes) {
  const bool isAlone = std::ranges::count(program.sources, stage, &Source::stage) == 1;
  std::vector<Parse> parts;
  size_t hiddenLines = 0, shownLines = 0;
  for (const Source& source : program.sources) {
    if (source.stage != stage) continue;
    parts.push_back(parse(stage, std::string(shownLines, '\n') + withoutDirective(wholeText(source), "line"),
                          program.highestVersion, isAlone ? &probes : nullptr));
    if (!parts.back().isValid) throw Error("{}", parts.back().log);
    hiddenLines += linesOf(source.prologue).size();
    shownLines += linesOf(source.text).size();
  }
  if (parts.empty()) return std::nullopt;
  Parse whole = isAlone ? std::move(parts[0]) : join(pointersTo(parts), &probes);
  if (!whole.linkFault.empty()) throw Error("{}", whole.linkFault);
  for (Probe& probe : probes) {
    probe.line -= int(hiddenLines);
    if (probe.line < 0 || probe.line > int(shownLines)) probe.line = 0;
  }
  return whole;
}

bool dropsInputs(const Linkage& linkage, const Parse& parse) {
  return std::ranges::any_of(parse.declarations, [&](const Declaration& declared) {
    return declared.isMentioned && declared.storage != Storage::Output &&
           linkage.stage(parse.stage).code->find(declared.name) == 0;
  });
}

// Probes keep all inputs alive. If nothing listens to them, LLVM removes what only they need.
Linkage linkKeepingInputs(const ProgramSources& program, std::vector<Parse> parses) {
  for (const Stage stage : {Stage::Vertex, Stage::Fragment}) {
    std::vector<Probe> unheard;
    std::erase_if(parses, [&](const Parse& parse) { return parse.stage == stage; });
    if (std::optional<Parse> probed = parseWithProbes(program, stage, unheard))
      parses.push_back(*std::move(probed));
  }
  return link(pointersTo(parses), program.options);
}

// Past the end of what a draw gives, uniforms read as zero and samplers have no texture.
Home homeOfUnusedUniform(Interface& interface, const spirv::Module& code, spirv::Id variable) {
  const Layout& layout = code.layoutOf(variable);
  const int bytes = layout.size.word * int(sizeof(int32_t));
  if (code.storageOf(variable) == spv::StorageClassUniform) {
    interface.blocks.push_back({.bytes = bytes});
    return {layout, {0, int(interface.blocks.size()) - 1}};
  }
  const Place start{interface.uniformBytes / int(sizeof(int32_t)), interface.samplerCount};
  interface.uniformBytes += bytes;
  interface.samplerCount += layout.size.binding;
  return {layout, start};
}

// Each variable of the new code moves into the home that its namesake had.
void replaceCode(Interface& interface, LinkedStage& linked, const Parse& parse,
                 ProbedLinkage::ProbedStage& stage) {
  stage.plainCode = std::exchange(linked.code, std::make_unique<spirv::Module>(parse.spirv));
  const std::map<spirv::Id, Home> oldHomes = std::exchange(linked.homes, {});
  const spirv::Module& code = *linked.code;
  code.checkSize();
  std::map<std::string, int, std::less<>> probeNumbers;
  for (size_t number = 0; number < stage.probes.size(); ++number)
    probeNumbers[probeName(number)] = int(number);

  for (const spirv::Id variable : code.variables()) {
    const std::string_view name = code.nameOf(variable);
    const spv::StorageClass storage = code.storageOf(variable);
    if (storage > spv::StorageClassOutput) continue;
    if (const auto probe = probeNumbers.find(name); probe != probeNumbers.end()) {
      linked.probes[variable] = probe->second;
    } else if (const auto home = oldHomes.find(stage.plainCode->find(name, storage));
               home != oldHomes.end()) {
      linked.homes[variable] = home->second;
    } else if (storage != spv::StorageClassOutput && !name.starts_with("gl_")) {
      stage.unusedInputs.emplace_back(name);
      if (storage != spv::StorageClassInput)
        linked.homes[variable] = homeOfUnusedUniform(interface, code, variable);
    }
  }
}

}  // namespace

Linkage ProgramSources::link() const {
  std::vector<Parse> parses;
  for (const Source& source : sources) {
    const Parse& parsed = parses.emplace_back(parse(source.stage, wholeText(source), highestVersion));
    if (!parsed.isValid) throw SourceError(int(parses.size()) - 1, parsed.log);
  }
  Linkage plain;
  try {
    plain = glsl::link(pointersTo(parses), options);
    if (std::ranges::any_of(parses, [](const Parse& parse) { return parse.version > 330; }))
      requireTranslatable(plain);
  } catch (const Error& error) {
    throw SourceError(SourceError::kLinking, error.what());
  }
  if (unused == UnusedInputs::Dropped ||
      std::ranges::none_of(parses, [&](const Parse& parse) { return dropsInputs(plain, parse); }))
    return plain;
  try {
    return linkKeepingInputs(*this, std::move(parses));
  } catch (const Error&) {
    return plain;  // It is within the limits only without them.
  }
}

ShaderListing ProgramSources::listingOf(Stage stage) const {
  ShaderListing listing;
  for (const Source& source : sources) {
    if (source.stage != stage) continue;
    if (listing.name.empty()) listing.name = source.name;
    for (const std::string_view line : linesOf(source.text)) listing.text.append(line) += '\n';
  }
  return listing;
}

ProbedLinkage::ProbedLinkage(const ProgramSources& program) : linkage(program.link()) {
  for (const Stage which : {Stage::Vertex, Stage::Fragment}) {
    const bool isVertex = which == Stage::Vertex;
    ProbedStage& stage = stages[size_t(isVertex ? ShaderStage::Vertex : ShaderStage::Fragment)];
    if (const std::optional<Parse> parse = parseWithProbes(program, which, stage.probes))
      replaceCode(linkage.interface, isVertex ? linkage.vertex : linkage.fragment, *parse, stage);
  }
}

}  // namespace rastrum::glsl
