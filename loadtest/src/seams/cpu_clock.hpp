#pragma once

#include <ctime>

namespace seamless::loadtest {

/// The CPU time that the calling thread spends in `work`, which other programs hardly disturb.
template <typename Work>
double cpu_time_us(Work work) {
  const auto now_us = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e6 * time.tv_sec + 1e-3 * time.tv_nsec;
  };
  const double start_us = now_us();
  work();
  return now_us() - start_us;
}

}  // namespace seamless::loadtest
