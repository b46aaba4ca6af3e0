// Turns the times of an animation's frames into the whole delays that its file holds.
//
// Each delay makes up for the rounding of those before it, so the clock does not drift. Browsers show a frame
// of 10 ms or less for 100 ms, so a faster animation loses frames, and not pace.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

namespace rastrum {

class FramePacer {
 public:
  // A tick is the format's unit of time.
  FramePacer(long ticksPerSecond, long longestDelay)
      : ticksPerSecond_(ticksPerSecond), longestDelay_(longestDelay) {}

  // The delay of the next frame in ticks, or none if the frame is to be left out.
  std::optional<long> nextDelay(double endSeconds) {
    const long shortestDelay = ticksPerSecond_ / 100 + 1;
    const long due = std::lround(endSeconds * double(ticksPerSecond_)) - ticksShown_;
    if (due <= 0 && ticksShown_ > 0) return std::nullopt;
    const long delay = std::clamp(due, shortestDelay, longestDelay_);
    ticksShown_ += delay;
    return delay;
  }

 private:
  long ticksPerSecond_, longestDelay_;
  long ticksShown_ = 0;
};

}  // namespace rastrum
