#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace seamless::server {

enum class Signal : std::uint8_t { interrupt, terminate, hang_up };

/// Holds back SIGINT, SIGTERM and SIGHUP until `next_signal`. Threads inherit this, so it comes
/// before the first of them.
void hold_signals();
std::optional<Signal> next_signal(std::chrono::milliseconds timeout);

/// Ends the process with status 1 after `limit`, as when a game's rules never return or nobody
/// reads the log. Zero calls that off.
void exit_after(std::chrono::seconds limit);

/// As if it had been sent SIGINT.
void interrupt_self();

}  // namespace seamless::server
