#pragma once

#include <sched.h>
#include <sys/resource.h>

namespace seamless::server {

/// Makes the calling thread wait for the shards wherever it shares a core with one: it does not
/// take the core when it wakes, and gets a tenth of one that is full.
inline void give_way_to_ticks() {
  constexpr int added_niceness = 10;
  const sched_param none{};
  // On Linux, these apply to the thread alone.
  sched_setscheduler(0, SCHED_BATCH, &none);
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + added_niceness);
}

}  // namespace seamless::server
