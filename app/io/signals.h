// What signals do to the files that are being written.
#pragma once

#include <filesystem>

namespace rastrum {

// From now on, a closed pipe or a limit on file size fails the write, as a full disk does. Otherwise they end
// the process without a word.
void turnSignalsIntoWriteErrors();
// Undoes that, for a program that is to take this one's place.
void restoreWriteSignals();

// While one of these exists, Ctrl-C and the like wait. A second signal does not.
class StopDelay {
 public:
  StopDelay();
  ~StopDelay();
  StopDelay(const StopDelay&) = delete;
  StopDelay& operator=(const StopDelay&) = delete;

  // Adds to the files that are removed before a signal ends the process, or takes from them.
  void removeOnStop(const std::filesystem::path& file) const;
  void keepOnStop(const std::filesystem::path& file) const;
};

}  // namespace rastrum
