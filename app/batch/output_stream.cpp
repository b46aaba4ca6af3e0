#include "app/batch/output_stream.h"

#include "app/io/console.h"

namespace rastrum {

OutputStream::OutputStream(const OutputFile& file, size_t lateHeaderSize) {
  if (!file.output->name.isStandardOutput()) {
    makeFolders(file.path.parent_path());
    file_.emplace(file.path);
  } else if (isTerminal(stdout)) {
    throw Error("standard output is a terminal; send the picture to a file or a pipe");
  }
  if (lateHeaderSize > 0 && !(file_ && file_->canRewind())) {
    waiting_.emplace();
  } else {
    send(Bytes(lateHeaderSize));
  }
}

void OutputStream::append(ByteView bytes) {
  if (!waiting_) return send(bytes);
  waiting_->emplace_back(bytes.begin(), bytes.end());
}

void OutputStream::finish(ByteView lateHeader) {
  if (waiting_) {
    send(std::exchange(lateHeader, {}));
    for (const Bytes& piece : *waiting_) send(piece);
  }
  if (file_) file_->finish(lateHeader);
}

void OutputStream::send(ByteView bytes) { file_ ? file_->append(bytes) : writeStandardOutput(bytes); }

void writeOutput(const OutputFile& file, ByteView bytes) {
  OutputStream stream(file);
  stream.append(bytes);
  stream.finish();
}

}  // namespace rastrum
