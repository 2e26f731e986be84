#include "service/logging.hpp"

#include <algorithm>

#include <fmt/chrono.h>
#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "service/json.hpp"

namespace seamless::server {
namespace {

constexpr std::size_t queue_lines = 2048;

/// One line a message, whatever the message holds.
class LineFormatter : public spdlog::formatter {
 public:
  explicit LineFormatter(bool json) : json_(json) {}

  void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& line) override {
    const std::string time = utc_text(entry.time);
    const std::string level = spdlog::level::to_string_view(entry.level).data();
    std::string message(entry.payload.data(), entry.payload.size());
    if (json_) {
      line.append(to_text({{"time", time}, {"level", level}, {"message", message}}));
    } else {
      std::ranges::replace_if(
          message, [](unsigned char byte) { return byte < ' '; }, ' ');
      line.append(fmt::format("{} {:<7} {}", time, level, message));
    }
    line.push_back('\n');
  }

  std::unique_ptr<formatter> clone() const override {
    return std::make_unique<LineFormatter>(json_);
  }

 private:
  bool json_;
};

}  // namespace

Logging::Logging(const std::string& format, const std::string& level) {
  spdlog::init_thread_pool(queue_lines, 1);
  const auto logger = std::make_shared<spdlog::async_logger>(
      "seamless", std::make_shared<spdlog::sinks::stderr_sink_mt>(), spdlog::thread_pool(),
      spdlog::async_overflow_policy::overrun_oldest);
  logger->set_formatter(std::make_unique<LineFormatter>(format == "json"));
  logger->set_level(spdlog::level::from_str(level));
  spdlog::set_default_logger(logger);
}

Logging::~Logging() {
  const auto queued = spdlog::default_logger();
  spdlog::shutdown();
  // A studio's program may log on after `run` returns.
  spdlog::set_default_logger(std::make_shared<spdlog::logger>("seamless", queued->sinks().front()));
}

std::size_t Logging::lost_lines() {
  const auto pool = spdlog::thread_pool();
  return pool ? pool->overrun_counter() : 0;
}

std::string utc_text(std::chrono::system_clock::time_point time) {
  const auto milliseconds = time.time_since_epoch() / std::chrono::milliseconds(1) % 1000;
  return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(time), milliseconds);
}

}  // namespace seamless::server
