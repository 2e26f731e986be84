#include "recovery/blame.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <tuple>
#include <vector>

#include <fcntl.h>
#include <unistd.h>

namespace seamless::server {
namespace {

int blamed_folder = -1;

/// Without allocating, for a signal handler.
auto strikes_name(JournalKey key) {
  auto name = std::to_array("0000000000000000.strikes");
  for (int place = 15; place >= 0; --place, key >>= 4U) name[place] = "0123456789abcdef"[key & 15U];
  return name;
}

void strike(JournalKey key) {
  const int file =
      openat(blamed_folder, strikes_name(key).data(), O_WRONLY | O_CREAT | O_APPEND, 0600);
  std::ignore = ::write(file, "x", 1);
  close(file);
}

void on_crash(int number) {
  if (running_room != 0) strike(running_room);
  std::raise(number);
}

}  // namespace

std::string strikes_file(JournalKey key) { return strikes_name(key).data(); }

void blame_crashes_in(const std::filesystem::path& folder) {
  blamed_folder = ::open(folder.c_str(), O_DIRECTORY | O_CLOEXEC);
  struct sigaction action {};
  action.sa_handler = on_crash;
  action.sa_flags = SA_RESETHAND | SA_ONSTACK;
  for (const int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    sigaction(number, &action, nullptr);
}

void prepare_thread_for_blame() {
  if (blamed_folder < 0) return;
  thread_local std::vector<char> memory(std::size_t{64} << 10U);
  const stack_t stack{.ss_sp = memory.data(), .ss_size = memory.size()};
  sigaltstack(&stack, nullptr);
}

Suspicion::Suspicion(const std::filesystem::path& folder, JournalKey key)
    : file_(folder / strikes_file(key)) {
  strike(key);
  running_room = key;
}

Suspicion::~Suspicion() {
  running_room = 0;
  std::error_code error;
  const std::uintmax_t strikes = std::filesystem::file_size(file_, error);
  if (!error && strikes > 1) {
    std::filesystem::resize_file(file_, strikes - 1, error);
  } else {
    std::filesystem::remove(file_, error);
  }
}

}  // namespace seamless::server
