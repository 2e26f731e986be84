// The stopwatch of a game's abilities reads the C library's clocks. A page cannot tell a slow
// script from a pause of the machine, after which abilities would go unpredicted. So here the
// clocks stand still, and the limits on instructions and memory hold a script by themselves.
#include <ctime>

int clock_gettime(clockid_t /*clock*/, timespec* time) {
  *time = {};
  return 0;
}

// The C library's name for it, by which Lua reads it for seeds that the sandbox does not use.
extern "C" int __clock_gettime(clockid_t clock, timespec* time) {
  return clock_gettime(clock, time);
}
