#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "uploads/descriptor.hpp"
#include "uploads/import.hpp"
#include "uploads/import_messages.hpp"

namespace seamless::server::uploads {
namespace {

Descriptor file_in_memory() { return {memfd_create("import", MFD_CLOEXEC), "an import's memory"}; }

pid_t start_importer(const Descriptor& job, const Descriptor& answer) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, job.number(), job_descriptor);
  posix_spawn_file_actions_adddup2(&actions, answer.number(), answer_descriptor);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addclosefrom_np(&actions, answer_descriptor + 1);
  std::string argument(importer_argument);
  const std::array<char*, 3> arguments{program_invocation_name, argument.data(), nullptr};
  pid_t process = 0;
  // This path is still the running build after an upgrade has replaced its file.
  const int error =
      posix_spawn(&process, "/proc/self/exe", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error == 0) return process;
  throw Unavailable("the importer cannot start: " + std::generic_category().message(error));
}

/// Returns the signal that ended it, or 0.
int wait_for_importer(pid_t process, const std::stop_token& stop) {
  {
    // It is not reaped while it may still be killed, or its id could be another's by then.
    const std::stop_callback on_stop(stop, [process] { kill(process, SIGKILL); });
    siginfo_t ignored{};
    while (waitid(P_PID, process, &ignored, WEXITED | WNOWAIT) < 0 && errno == EINTR) continue;
  }
  int status = 0;
  waitpid(process, &status, 0);
  return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

}  // namespace

Imported import_apart(const Job& job, const std::stop_token& stop) {
  const Descriptor job_file = file_in_memory();
  const Descriptor answer_file = file_in_memory();
  job_file.write_all(encode_job(job));
  const int signal = wait_for_importer(start_importer(job_file, answer_file), stop);
  if (stop.stop_requested()) throw Unavailable("the server is stopping");
  if (signal == SIGXCPU) {
    throw sim::LevelError(fmt::format(
        "{}: it takes over {} s to import, which is the limit; use fewer and simpler shapes",
        job.id, job.cpu_seconds));
  }
  if (signal == SIGALRM || signal == SIGKILL) {
    throw Unavailable("the machine has no time or memory to spare for an import");
  }
  if (signal != 0) {
    throw sim::LevelError(
        fmt::format("{}: the importer failed on it, with signal {}", job.id, signal));
  }
  const std::string answer = answer_file.read_all();
  if (answer.empty()) {
    throw Unavailable(
        "the importer gave no answer: the program's main must pass its arguments to "
        "seamless::server::run");
  }
  return decode_answer(answer);
}

}  // namespace seamless::server::uploads
