// Every file that rastrum writes goes through here. It appears whole or not at all, and one that was there
// stays as it was if the write fails or a signal stops it.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

#include "scene/file.h"

namespace rastrum {

// A file that is written piece by piece, into a hidden draft beside it. A pipe or a device is written
// directly.
class FileWriter {
 public:
  explicit FileWriter(std::filesystem::path path);
  ~FileWriter() { dropDraft(); }
  FileWriter(const FileWriter&) = delete;
  FileWriter& operator=(const FileWriter&) = delete;

  void append(ByteView bytes);
  // Puts the file in its place. Only a draft can be given a `newStart`, which is written over its first
  // bytes.
  void finish(ByteView newStart = {});

  bool hasDraft() const { return !draft_.empty(); }

 private:
  void openDraft();
  void renameDraft();
  void dropDraft();
  void write(ByteView bytes);
  void check(std::error_code failure) const;

  std::filesystem::path path_, behindLinks_, draft_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream_{nullptr, std::fclose};
  uintmax_t size_ = 0;
};

void writeFile(const std::filesystem::path& path, ByteView bytes);

// `wanted` if nothing has that name, or else the first free one of name-2.png, name-3.png and so on.
std::filesystem::path unusedName(const std::filesystem::path& wanted);

}  // namespace rastrum
