#include "service/signals.hpp"

#include <csignal>
#include <cstdlib>

#include <unistd.h>

namespace seamless::server {
namespace {

sigset_t held_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, number);
  return signals;
}

}  // namespace

void hold_signals() {
  const sigset_t signals = held_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  // A closed pipe or a file size limit should fail one write, not end the server.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

std::optional<Signal> next_signal(std::chrono::milliseconds timeout) {
  const sigset_t signals = held_signals();
  const timespec wait{timeout.count() / 1000, timeout.count() % 1000 * 1'000'000};
  switch (sigtimedwait(&signals, nullptr, &wait)) {
    case SIGINT:
      return Signal::interrupt;
    case SIGTERM:
      return Signal::terminate;
    case SIGHUP:
      return Signal::hang_up;
    default:
      return std::nullopt;
  }
}

void interrupt_self() { kill(getpid(), SIGINT); }

void exit_after(std::chrono::seconds limit) {
  // A container's first process does not die of a signal that it has no handler for.
  std::signal(SIGALRM, [](int) { std::_Exit(EXIT_FAILURE); });
  alarm(static_cast<unsigned>(limit.count()));
}

}  // namespace seamless::server
