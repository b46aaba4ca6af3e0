#include "bench/workload.h"

#include <algorithm>

#include "bench/builders.h"
#include "raster/error.h"

namespace rastrum::bench {

uint64_t Workload::primitiveCount() const {
  uint64_t count = settings.sky ? 1 : 0;
  const Pose pose(*model);
  for (const Instance& instance : pose.instances())
    for (const Primitive& primitive : model->meshes[instance.mesh].primitives)
      count += rastrum::primitiveCount(primitive.topology, primitive.elementCount());
  return count;
}

uint64_t Workload::drawCount() const { return Pose(*model).instances().size(); }

Moment Workload::momentOf(int frame) const {
  if (!moves()) return {};
  return {.animation = 0, .seconds = double(frame % kFramesInLoop) / kFramesInLoop};
}

void Workload::check(const Image& picture) const {
  // A step with no factor in common with the usual widths visits every column.
  const int total = size.x * size.y, step = total < 100000 ? 1 : 13;
  int wrong = 0;
  std::string example;
  for (int index = 0; index < total; index += step) {
    const int x = index % size.x, y = index / size.x;
    const glm::dvec3 found = glm::dvec3(picture(x, y)) / 255.0,
                     wanted = expected({x + 0.5, size.y - y - 0.5}).value_or(found);
    const glm::dvec3 error = glm::abs(found - wanted);
    if (std::max({error.x, error.y, error.z}) <= tolerance || wrong++ > 0) continue;
    example = fmt::format("pixel {},{} is {:.3f} {:.3f} {:.3f} and not {:.3f} {:.3f} {:.3f}", x, y, found.r,
                          found.g, found.b, wanted.r, wanted.g, wanted.b);
  }
  const double share = double(wrong) * step / total;
  if (share > outliers) throw Error("{:.2f} % of its picture is wrong: {}", 100 * share, example);
}

int WorkloadEntry::textureSide(int seed) const {
  // Five seeds in a row give each side once. Seed 1 gives a cube map the built-in sky's.
  constexpr std::array kQuarters{4, 6, 3, 8, 2};
  return usualTextureSide * kQuarters[seed % kQuarters.size()] / 4;
}

std::vector<WorkloadEntry> workloads(std::span<const std::string> filters) {
  std::vector<WorkloadEntry> all = stageWorkloads();
  std::ranges::move(sceneWorkloads(), std::back_inserter(all));
  std::ranges::move(movingWorkloads(), std::back_inserter(all));
  const auto matches = [](const WorkloadEntry& entry, const std::string& filter) {
    return entry.name.find(filter) != std::string::npos;
  };
  for (const std::string& filter : filters) {
    if (std::ranges::any_of(all, [&](const WorkloadEntry& entry) { return matches(entry, filter); }))
      continue;
    std::string names;
    for (const WorkloadEntry& entry : all) names += ' ' + entry.name;
    throw Error("no workload's name contains '{}'; the names are{}", filter, names);
  }
  std::erase_if(all, [&](const WorkloadEntry& entry) {
    return !filters.empty() &&
           std::ranges::none_of(filters, [&](const std::string& filter) { return matches(entry, filter); });
  });
  return all;
}

}  // namespace rastrum::bench
