// Box2D reads the clock about eight times for each island of each step, for a profile that nobody
// here looks at, and has no switch for it. That is a fifth of a step. The dynamic linker prefers
// these definitions to the library's own. They are in the program, so as not to be forced on a
// game that links our libraries and does want the profile.
#include <box2d/b2_timer.h>

[[gnu::weak, gnu::visibility("default")]] void b2Timer::Reset() {}
[[gnu::weak, gnu::visibility("default")]] float b2Timer::GetMilliseconds() const { return 0; }
