// Linked into every test and fuzzer, so that each world is checked after each of its steps.
#include <cstdio>
#include <cstdlib>

#include "sim/world/world.hpp"

namespace seamless::sim {
namespace {

// It aborts, because a match would take an exception for a failure of its rules.
void abort_with(const char* broken_invariant) {
  std::fprintf(stderr, "an invariant of the world is broken: %s\n", broken_invariant);
  std::abort();
}

[[maybe_unused]] const bool installed = (World::on_broken_invariant = abort_with) != nullptr;

}  // namespace
}  // namespace seamless::sim
