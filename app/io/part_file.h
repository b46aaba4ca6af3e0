// The hidden file into which an output is written, and which takes the output's name once it is whole.
//
// Its name comes from the output's and ends in the first free number, so writers of one output each get their
// own. A writer holds a lock on its part file, which the system releases however the process ends. So a part
// file that can be locked is one that a killed job left behind.
#pragma once

#include <filesystem>
#include <system_error>

namespace rastrum {

class PartFile {
 public:
  PartFile() = default;
  // Removes the file unless it was committed. So does a signal that ends the process.
  ~PartFile();
  PartFile(const PartFile&) = delete;
  PartFile& operator=(const PartFile&) = delete;

  [[nodiscard]] std::error_code create(const std::filesystem::path& output);
  // Renames it to the output, which within one folder either happens or does not.
  [[nodiscard]] std::error_code commit();

  bool exists() const { return !path_.empty(); }
  int descriptor() const { return descriptor_; }

 private:
  std::filesystem::path output_, path_;
  int descriptor_ = -1;
};

// Removes the part files that killed jobs left of this output.
void removeStalePartFiles(const std::filesystem::path& output);

}  // namespace rastrum
