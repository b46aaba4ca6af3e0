// Where a batch's bytes go: to standard output, or to a file, with any folders that it needs.
#pragma once

#include "app/batch/job.h"
#include "app/io/output_file.h"

namespace rastrum {

class OutputStream {
 public:
  // The output begins with a header of this size, which is known only at the end. A pipe cannot be rewound to
  // it, so there all else waits in memory.
  explicit OutputStream(const OutputFile& file, size_t lateHeaderSize = 0);

  void append(ByteView bytes);
  void finish(ByteView lateHeader = {});

 private:
  void send(ByteView bytes);

  std::optional<FileWriter> file_;  // None for standard output.
  std::optional<std::vector<Bytes>> waiting_;
};

void writeOutput(const OutputFile& file, ByteView bytes);

}  // namespace rastrum
