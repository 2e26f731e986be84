// Keeps one room from crashing a server again and again. A room gets a strike, as one byte in a
// file beside its journal, when a thread crashes inside it and when the process ends in any way
// while it is being brought back. With two it is set aside.
#pragma once

#include <filesystem>
#include <string>

#include "core/journal.hpp"

namespace seamless::server {

constexpr std::uintmax_t max_strikes = 2;
std::string strikes_file(JournalKey key);

/// From now on, a crash is blamed on `running_room`. Once for a process.
void blame_crashes_in(const std::filesystem::path& folder);
/// Lets that work after this thread's stack has overflowed too.
void prepare_thread_for_blame();

/// A strike for as long as it lasts.
class Suspicion {
 public:
  Suspicion(const std::filesystem::path& folder, JournalKey key);
  Suspicion(const Suspicion&) = delete;
  Suspicion& operator=(const Suspicion&) = delete;
  ~Suspicion();

 private:
  std::filesystem::path file_;
};

}  // namespace seamless::server
