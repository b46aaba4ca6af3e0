#include "gl/core/lacking_calls.h"

#include <atomic>
#include <set>

#include "gl/capturing/capturer.h"
#include "gl/core/api_names.h"

namespace rastrum::gl {
namespace {

struct LackingCalls {
  std::mutex mutex;
  std::unordered_map<std::string, int> numbers;
  // By number. The first is for those that come when all others are taken.
  std::vector<std::string_view> names{"a call of some extension"};
  std::set<std::string, std::less<>> reported;
};

LackingCalls& lackingCalls() {
  static auto& calls = *new LackingCalls;
  return calls;
}

bool isReported(std::string_view what) {
  const std::lock_guard lock(lackingCalls().mutex);
  return lackingCalls().reported.contains(what);
}

bool isFirstReport(std::string_view what) {
  if (isReported(what)) return false;  // Every draw may come here, and emplace() would allocate.
  const std::lock_guard lock(lackingCalls().mutex);
  return lackingCalls().reported.emplace(what).second;
}

void warnOfPicture(const std::string& cause) {
  printMessage(cause + ": the picture may be wrong");
  if (Capturer::instance != nullptr) Capturer::instance->noteLasting(cause);
}

}  // namespace

void reportLacking(std::string_view what) {
  if (isFirstReport(what)) warnOfPicture(fmt::format("this driver lacks {}, so it does nothing", what));
}

void reportFixedFunction(std::string_view use) {
  static std::atomic_flag isAnyReported;
  if (isFirstReport(use) && (!isAnyReported.test_and_set() || isVerbose()))
    warnOfPicture(fmt::format("{} needs OpenGL's fixed functions, which this driver lacks", use));
}

void reportLackingCall(Context& context, std::string_view name) noexcept {
  if (context.isCore() && context.error == GL_NO_ERROR) context.error = GL_INVALID_OPERATION;
  try {
    if ((!context.isDesktop() && !isVerbose()) || isReported(name)) return;
    isFixedFunction(name) ? reportFixedFunction(name) : reportLacking(name);
  } catch (...) {  // NOLINT(bugprone-empty-catch): there is no memory for the words.
  }
}

void* standInFor(std::string_view name) {
  LackingCalls& calls = lackingCalls();
  const std::lock_guard lock(calls.mutex);
  const auto [entry, isNew] = calls.numbers.try_emplace(std::string(name), 0);
  if (isNew && calls.names.size() < kStandInCount) {
    calls.names.emplace_back(entry->first);
    entry->second = int(calls.names.size()) - 1;
  }
  return numberedStandIn(entry->second);
}

long enterStandIn(int number) noexcept {
  std::unique_lock lock(lackingCalls().mutex);
  const std::string_view name = lackingCalls().names[number];
  lock.unlock();
  if (Context* const context = currentContext()) reportLackingCall(*context, name);
  return 0;
}

}  // namespace rastrum::gl
