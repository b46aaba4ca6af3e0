// Times OpenGL calls of every kind, small and large.
//
//   rastrum_gl_calls [--beside] [PART OF A NAME]...
//
// With --beside it first reads another driver's output from standard input, and adds the ratios.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <map>

#include "bench/gl_calls/context.h"

namespace rastrum::gl_calls {
namespace {

double medianMilliseconds(const Work& work) {
  constexpr size_t kWarmUps = 2, kLeastRuns = 3;
  constexpr double kLeastMilliseconds = 20;
  std::vector<double> times;
  double total = 0;
  for (size_t run = 0; times.size() < kLeastRuns || total < kLeastMilliseconds; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    glFinish();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    if (run >= kWarmUps) total += times.emplace_back(time.count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

std::vector<Case> chosenCases(const std::vector<std::string>& parts) {
  std::vector<Case> cases;
  addImageCases(cases);
  addDrawCases(cases);
  std::erase_if(cases, [&](const Case& each) {
    return !parts.empty() && std::ranges::none_of(parts, [&](const std::string& part) {
      return each.name.find(part) != std::string::npos;
    });
  });
  return cases;
}

int run(std::vector<std::string> arguments) {
  std::map<std::string, double> others;
  if (std::erase(arguments, "--beside") > 0) {
    for (std::string name; std::cin >> name;) std::cin >> others[name];
    fmt::print("{:32} {:>9} {:>9} {:>7}\n", "case", "other, ms", "this, ms", "ratio");
  }
  const std::vector<Case> cases = chosenCases(arguments);
  if (cases.empty()) throw std::runtime_error("no case has such a name");

  double logSum = 0;
  for (const Case& each : cases) {
    if (!enter(each.setting))
      throw std::runtime_error(each.name +
                               (each.setting == Setting::Window ? " needs an X server" : " has no context"));
    const double time = medianMilliseconds(each.prepare());
    if (const GLenum error = glGetError())
      throw std::runtime_error(fmt::format("{} gave error {:#x}", each.name, error));
    if (const auto other = others.find(each.name); other != others.end()) {
      fmt::print("{:32} {:9.3f} {:9.3f} {:7.2f}\n", each.name, other->second, time, other->second / time);
      logSum += std::log(other->second / time);
    } else {
      fmt::print("{:32} {:9.4f}\n", each.name, time);
    }
  }
  if (others.size() == cases.size())
    fmt::print("{:52} {:7.2f}\n", "geometric mean", std::exp(logSum / double(cases.size())));
  return 0;
}

}  // namespace
}  // namespace rastrum::gl_calls

int main(int count, char** words) {
  try {
    return rastrum::gl_calls::run({words + 1, words + count});
  } catch (const std::exception& error) {
    std::cerr << "rastrum_gl_calls: " << error.what() << '\n';
    return 1;
  }
}
