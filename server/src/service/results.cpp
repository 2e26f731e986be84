#include "service/results.hpp"

#include <fstream>
#include <system_error>

#include <spdlog/spdlog.h>

#include "service/json.hpp"
#include "service/logging.hpp"

namespace seamless::server {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;
constexpr std::size_t max_recent = 100;
constexpr std::size_t max_unwritten = 10'000;
constexpr std::chrono::seconds retry_period{2};

std::string to_line(const MatchReport& report) {
  Json standings = Json::array();
  for (const sim::Standing& standing : report.result.standings) {
    standings.push_back({{"place", standing.place},
                         {"name", standing.player.name},
                         {"account", standing.player.account},
                         {"score", standing.score},
                         {"note", standing.note}});
    if (standing.player.is_bot) standings.back()["bot"] = true;
  }
  return to_text({{"version", format_version},
                  {"ended_at", utc_text(std::chrono::system_clock::now())},
                  {"room", report.room},
                  {"mode", report.mode},
                  {"level", report.level},
                  {"summary", report.result.summary},
                  {"standings", standings}});
}

/// Opens the file anew each time, so that it can be rotated. A failure leaves no half line.
std::error_code append(const fs::path& file, const std::string& lines) {
  std::error_code unsized;
  const std::uintmax_t size = fs::file_size(file, unsized);
  std::ofstream stream(file, std::ios::app | std::ios::binary);
  if (!stream) return {errno, std::generic_category()};
  stream << lines;
  stream.close();
  if (stream) return {};
  const std::error_code error(errno, std::generic_category());
  fs::resize_file(file, unsized ? 0 : size, unsized);
  return error;
}

}  // namespace

Results::Results(fs::path file) : file_(std::move(file)) {
  if (file_.empty()) return;
  if (const std::error_code error = append(file_, "")) {
    throw std::system_error(error, "cannot write results to " + file_.string());
  }
  writer_ = std::jthread([this](const std::stop_token& stop) { write_until(stop); });
}

void Results::add(const MatchReport& report) {
  const std::string line = to_line(report);
  spdlog::info("match ended: {}", line);
  const std::scoped_lock lock(mutex_);
  ++count_;
  recent_.push_front(line);
  if (recent_.size() > max_recent) recent_.pop_back();
  if (file_.empty()) return;
  if (unwritten_.size() == max_unwritten) {
    spdlog::error("{} is too far behind: this result is only in the log", file_.string());
    return;
  }
  unwritten_.push_back(line);
  added_.notify_one();
}

std::vector<std::string> Results::recent() const {
  const std::scoped_lock lock(mutex_);
  return {recent_.begin(), recent_.end()};
}

std::uint64_t Results::count() const {
  const std::scoped_lock lock(mutex_);
  return count_;
}

std::size_t Results::unwritten() const {
  const std::scoped_lock lock(mutex_);
  return unwritten_.size();
}

void Results::write_until(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  bool failing = false;
  while (added_.wait(lock, stop, [this] { return !unwritten_.empty(); })) {
    const bool last_try = stop.stop_requested();
    const auto batch = static_cast<std::ptrdiff_t>(unwritten_.size());
    std::string lines;
    for (const std::string& line : unwritten_) lines.append(line).push_back('\n');
    lock.unlock();
    const std::error_code error = append(file_, lines);
    lock.lock();
    if (!error) {
      unwritten_.erase(unwritten_.begin(), unwritten_.begin() + batch);
    } else if (last_try) {
      spdlog::error("{} results never reached {}: {}", batch, file_.string(), error.message());
      return;
    } else {
      if (!failing)
        spdlog::warn("cannot write {}, will retry: {}", file_.string(), error.message());
      added_.wait_for(lock, stop, retry_period, [] { return false; });
    }
    failing = static_cast<bool>(error);
  }
}

}  // namespace seamless::server
