#include <algorithm>
#include <chrono>
#include <csignal>
#include <ctime>
#include <iostream>

#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <seamless/importer/svg.hpp>
#include <seamless/importer/upload.hpp>
#include <seamless/navigation/route.hpp>

#include "games/level_report.hpp"
#include "uploads/descriptor.hpp"
#include "uploads/import.hpp"
#include "uploads/import_messages.hpp"
#include "uploads/limits.hpp"

// A sanitizer's runtime has this, and maps terabytes.
extern "C" [[gnu::weak]] void __sanitizer_print_stack_trace();

namespace seamless::server::uploads {
namespace {

constexpr rlim_t import_memory_mib = 256;

/// The limit on the processor's time is the level's. The one on the clock is for a machine that has
/// none to give, as the process inherits the low priority of the thread that started it.
void confine(int cpu_seconds) {
  constexpr int least_seconds_on_clock = 60;
  const auto limit = [](auto resource, rlim_t soft, rlim_t hard) {
    const rlimit amounts{soft, hard};
    setrlimit(resource, &amounts);
  };
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_DUMPABLE, 0);
  limit(RLIMIT_CPU, cpu_seconds, cpu_seconds + 1);
  if (__sanitizer_print_stack_trace == nullptr) {
    limit(RLIMIT_DATA, import_memory_mib << 20U, import_memory_mib << 20U);
  }
  alarm(std::max(least_seconds_on_clock, 2 * cpu_seconds));
}

/// A search that is cut short warns of nothing, so a large level loses only the warning.
void warn_of_no_route(Imported& imported, const sim::Settings& settings, int cpu_seconds) {
  constexpr std::clock_t spare = CLOCKS_PER_SEC / 2;
  const std::clock_t last_moment =
      std::min(std::clock() + CLOCKS_PER_SEC, cpu_seconds * CLOCKS_PER_SEC - spare);
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(5);
  const auto is_late = [&] {
    return std::clock() > last_moment || std::chrono::steady_clock::now() > deadline;
  };
  if (is_late()) return;
  auto warning =
      navigation::route_warning(imported.compiled, settings, navigation::max_search_steps, is_late);
  if (warning) imported.warnings.push_back(std::move(*warning));
}

Imported carry_out(const Job& job) {
  importer::ImportOptions options{job.upload.choice, job.settings, job.defaults};
  if (job.scrutiny >= Scrutiny::limits) options.amend = check_contents;
  Imported imported{importer::import_upload(job.upload.bytes, job.id, options)};
  const sim::Settings settings = settings_on(imported.compiled->level, options);
  if (job.scrutiny >= Scrutiny::limits) {
    check_bytes(*imported.compiled);
    check_cost_to_run(imported.compiled, settings);
  }
  if (job.wants_picture) imported.picture = importer::level_svg(imported.compiled->level);
  if (job.scrutiny >= Scrutiny::route) warn_of_no_route(imported, settings, job.cpu_seconds);
  return imported;
}

std::string answer_to(const Job& job) try {
  return encode_answer(carry_out(job));
} catch (const std::bad_alloc&) {
  return encode_refusal(fmt::format(
      "it takes over {} MiB to import, which is the limit; make it smaller", import_memory_mib));
} catch (const std::exception& error) {
  return encode_refusal(error.what());
}

}  // namespace

int work_as_importer() try {
  const Descriptor answer(answer_descriptor, "the answer");
  const Job job = decode_job(Descriptor(job_descriptor, "the job").read_all());
  confine(job.cpu_seconds);
  answer.write_all(answer_to(job));
  return 0;
} catch (const std::exception& error) {
  std::cerr << importer_argument << " is for the server's own use: " << error.what() << '\n';
  return 1;
}

}  // namespace seamless::server::uploads
