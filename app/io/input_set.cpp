#include "app/io/input_set.h"

#include <sys/stat.h>

#include "raster/error.h"

namespace rastrum {

void InputSet::add(std::span<const std::filesystem::path> files) {
  for (const std::filesystem::path& file : files)
    if (struct stat facts{}; stat(file.c_str(), &facts) == 0)
      devicesAndInodes_.emplace(facts.st_dev, facts.st_ino);
}

void InputSet::protectFrom(const std::filesystem::path& output) const {
  struct stat facts{};
  if (stat(output.c_str(), &facts) == 0 && devicesAndInodes_.contains({facts.st_dev, facts.st_ino}))
    throw Error("{}: this is one of the inputs; choose another name for the output", output.string());
}

}  // namespace rastrum
