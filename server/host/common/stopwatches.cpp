#include "host/common/stopwatches.h"

#include <ctime>

#include "host/common/wall_time.h"

namespace camdirector {

Stopwatches Stopwatches::Real() {
  return {.wall = [] { return Seconds(WallClock::now().time_since_epoch()); },
          .cpu =
              [] {
                timespec time{};
                clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
                return Seconds(std::chrono::seconds(time.tv_sec) +
                               std::chrono::nanoseconds(time.tv_nsec));
              }};
}

}  // namespace camdirector
