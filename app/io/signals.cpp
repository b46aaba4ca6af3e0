#include "app/io/signals.h"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <set>
#include <thread>

namespace rastrum {
namespace {

std::atomic<int> stopDelays = 0, stopSignal = 0;

std::pair<int, void (*)(int)> writeSignals[] = {{SIGPIPE, SIG_DFL}, {SIGXFSZ, SIG_DFL}};

// This changes only under a StopDelay, and none begins once a signal has come. So when the last has ended, a
// handler can read it without the lock.
std::set<std::filesystem::path> removedOnStop;
std::mutex removedOnStopMutex;

void stopIfAskedAndFree() {
  if (stopSignal == 0 || stopDelays > 0) return;
  for (const std::filesystem::path& file : removedOnStop) std::remove(file.c_str());
  std::raise(stopSignal);
}

void askToStop(int number) {
  std::signal(number, SIG_DFL);
  stopSignal = number;
  stopIfAskedAndFree();
}

// A signal that is ignored, as under nohup, or that SDL turns into an event, is left so.
void catchStopSignals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP})
    if (const auto before = std::signal(number, askToStop); before != SIG_DFL) std::signal(number, before);
}

}  // namespace

void turnSignalsIntoWriteErrors() {
  for (auto& [number, inherited] : writeSignals) inherited = std::signal(number, SIG_IGN);
}

void restoreWriteSignals() {
  for (const auto& [number, inherited] : writeSignals) std::signal(number, inherited);
}

StopDelay::StopDelay() {
  static std::once_flag caught;
  std::call_once(caught, catchStopSignals);
  ++stopDelays;
  if (stopSignal == 0) return;
  --stopDelays;
  stopIfAskedAndFree();
  for (;;) std::this_thread::sleep_for(std::chrono::seconds(1));  // The last delay to end stops the process.
}

StopDelay::~StopDelay() {
  --stopDelays;
  stopIfAskedAndFree();
}

void StopDelay::removeOnStop(const std::filesystem::path& file) const {
  const std::lock_guard lock(removedOnStopMutex);
  removedOnStop.insert(file);
}

void StopDelay::keepOnStop(const std::filesystem::path& file) const {
  const std::lock_guard lock(removedOnStopMutex);
  removedOnStop.erase(file);
}

}  // namespace rastrum
