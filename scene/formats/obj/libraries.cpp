// Finds an OBJ file's material libraries, and the materials in them.
#include <algorithm>
#include <set>

#include "scene/formats/obj/mtl.h"
#include "scene/formats/obj/statement.h"
#include "scene/mesh/polygon_mesh.h"

namespace rastrum::obj {
namespace {

namespace fs = std::filesystem;

// The same for names that differ only in letter case or in their white space.
std::string looseName(std::string_view name) {
  std::string result;
  for (Tokenizer words(name); !words.empty();) result += lowerCase(words.next()) + ' ';
  return result;
}

class Libraries {
 public:
  explicit Libraries(LoadContext& context) : context_(context) {}

  // `mtllib` takes several names, but exporters also write one name with spaces in it.
  void addStatement(std::string_view names) {
    const std::string problem = add(plainFileName(names));
    if (problem.empty()) return;
    std::vector<std::string> problems;
    const std::vector<std::string> several = splitFileNames(names);
    for (const std::string& name : several)
      if (std::string other = add(name); !other.empty()) problems.push_back(std::move(other));
    if (problems.size() == several.size()) problems = {problem};
    for (const std::string& each : problems) context_.warn("drawing without a material library: " + each);
    anyMissing_ |= !problems.empty();
  }

  // Returns why the library could not be read, or nothing.
  std::string add(std::string_view name) {
    if (++searches_ > kMostSearches)
      throw Error("it names more than the limit of {} material libraries", kMostSearches);
    const AssetFinder::Result found = context_.assets().find(name, AssetFinder::Search::Nearby);
    if (found.path.empty() || !files_.insert(found.path).second) return found.problem;
    const size_t earlier = materials_.size();
    readMtl(context_.readAsset(found.path), found.path, context_, materials_);
    for (size_t i = earlier; i < materials_.size(); ++i) {
      byName_.try_emplace(materials_[i].name, i);
      byLooseName_.try_emplace(looseName(materials_[i].name), i);
    }
    return {};
  }

  const MtlMaterial* find(const std::string& name) {
    if (const auto exact = byName_.find(name); exact != byName_.end()) return &materials_[exact->second];
    if (const auto loose = byLooseName_.find(looseName(name)); loose != byLooseName_.end())
      return &materials_[loose->second];
    // Blender writes these for faces that have no material.
    const bool meansNone = name.empty() || name == "None" || name == "(null)";
    if (!anyMissing_ && !meansNone)
      context_.warn(fmt::format("material {} is in no library; drawing it plain", inQuotes(name)));
    return nullptr;
  }

  const std::vector<MtlMaterial>& materials() const { return materials_; }

 private:
  static constexpr size_t kMostSearches = 4096;

  LoadContext& context_;
  std::set<fs::path> files_;
  std::vector<MtlMaterial> materials_;
  std::map<std::string, size_t> byName_, byLooseName_;
  size_t searches_ = 0;
  bool anyMissing_ = false;
};

}  // namespace

std::vector<int> addMaterials(std::span<const std::string> libraryStatements,
                              std::span<const std::string> names, bool vertexColors, LoadContext& context,
                              Model& model) {
  Libraries libraries(context);
  std::set<std::string_view> seen;
  for (const std::string& statement : libraryStatements)
    if (seen.insert(statement).second) libraries.addStatement(statement);
  // Renaming a model and its library leaves the old name in the model.
  const bool namesNone = names.size() == 1 && names[0].empty();
  if (libraries.materials().empty() && !(namesNone && libraryStatements.empty()))
    libraries.add(context.path().stem().string() + ".mtl");

  std::vector<const MtlMaterial*> sources(names.size());
  // Scanners write a library of one material and leave out `usemtl`.
  if (namesNone && libraries.materials().size() == 1)
    sources[0] = &libraries.materials()[0];
  else
    std::ranges::transform(names, sources.begin(),
                           [&](const std::string& name) { return libraries.find(name); });

  MaterialTranslator translator(context, model.images);
  translator.decodeAhead(sources);
  std::optional<int> plain;
  std::vector<int> numbers;
  for (const MtlMaterial* source : sources) {
    const int next = int(model.materials.size());
    if (source) {
      model.materials.push_back(translator.translate(*source));
    } else if (!plain) {
      plain = next;
      model.materials.push_back(plainMaterial(vertexColors));
    }
    numbers.push_back(source ? next : *plain);
  }
  return numbers;
}

}  // namespace rastrum::obj
