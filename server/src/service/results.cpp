#include "service/results.hpp"

#include <atomic>
#include <ctime>
#include <fstream>
#include <system_error>

#include <sodium.h>
#include <spdlog/spdlog.h>

#include <seamless/cli/internal/files.hpp>
#include <seamless/http/client.hpp>

#include "replay/disk.hpp"
#include "service/json_body.hpp"
#include "service/logging.hpp"

namespace seamless::server {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;
constexpr std::size_t max_recent = 100;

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
                  {"standings", standings},
                  {"id", report.id},
                  {"public", report.setup.is_public},
                  {"setup", describe_setup(report.setup)}});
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

std::string id_in(const std::string& line) {
  const Json result = Json::parse(line, nullptr, false);
  return result.is_object() && result.contains("id") && result["id"].is_string() ? result["id"]
                                                                                 : "";
}

/// A crash can repeat only the last few.
std::set<std::string> last_ids_in(const fs::path& file) {
  constexpr std::streamoff tail_bytes = std::streamoff{4} << 20U;
  std::ifstream stream(file, std::ios::binary | std::ios::ate);
  stream.seekg(std::max<std::streamoff>(stream.tellg() - tail_bytes, 0));
  std::set<std::string> ids;
  for (std::string line; std::getline(stream, line);) ids.insert(id_in(line));
  return ids;
}

std::string post(const http::Url& url, const std::string& secret, const std::string& line) {
  const std::string time = std::to_string(std::time(nullptr));
  const std::string text = time + '.' + line;
  crypto_auth_hmacsha256_state state;
  std::array<std::uint8_t, crypto_auth_hmacsha256_BYTES> signature{};
  crypto_auth_hmacsha256_init(&state, reinterpret_cast<const std::uint8_t*>(secret.data()),
                              secret.size());
  crypto_auth_hmacsha256_update(&state, reinterpret_cast<const std::uint8_t*>(text.data()),
                                text.size());
  crypto_auth_hmacsha256_final(&state, signature.data());
  const http::Reply reply =
      http::call({.url = url,
                  .method = "POST",
                  .body = line,
                  .timeout = std::chrono::seconds(5),
                  .headers = {{"Seamless-Signature",
                               fmt::format("t={},v1={:02x}", time, fmt::join(signature, ""))}}});
  if (reply.status / 100 == 2) return {};
  return reply.status == 0 ? reply.body : fmt::format("it answers {}", reply.status);
}

}  // namespace

Results::Results(const ServeOptions& options) {
  if (const fs::path& file = options.results_file; !file.empty()) {
    if (const std::error_code error = append(file, "")) {
      throw std::system_error(error, "cannot write results to " + file.string());
    }
    if (!options.journal.empty() && is_regular_file(file)) in_file_ = last_ids_in(file);
    file_.emplace(file.string(), [file](const std::string& line) {
      const std::error_code error = append(file, line + '\n');
      return error ? error.message() : "";
    });
  }
  if (options.results_url) {
    url_.emplace(options.results_url->origin(),
                 [url = *options.results_url, secret = options.results_secret](
                     const std::string& line) { return post(url, secret, line); });
  }
  if (!options.journal.empty() && (file_ || url_)) pending_folder_ = options.journal / "results";
}

void Results::add(const MatchReport& report) {
  if (leftovers_.contains(report.id)) return;
  const std::string line = to_line(report);
  spdlog::info("match ended: {}", line);
  {
    const std::scoped_lock lock(mutex_);
    ++count_;
    recent_.push_front(line);
    if (recent_.size() > max_recent) recent_.pop_back();
  }
  try {
    if (!pending_folder_.empty()) {
      fs::create_directories(pending_folder_);
      replace_file(pending_folder_ / report.id, protocol::Bytes(line.begin(), line.end()));
    }
  } catch (const std::exception& error) {
    spdlog::warn("a crash could lose that result: {}", error.what());
  }
  send(report.id, line);
}

void Results::send_leftovers() {
  std::error_code none;
  for (const fs::path& file : fs::directory_iterator(pending_folder_, none)) {
    const std::string line = cli::read_file(file);
    if (id_in(line) != file.filename()) continue;
    leftovers_.insert(file.filename());
    send(file.filename(), line);
  }
}

void Results::send(const std::string& id, const std::string& line) {
  // One more than the outlets, so that the file goes even if neither needs it.
  const auto owed = std::make_shared<std::atomic<int>>(1);
  const auto done = [owed, file = pending_folder_.empty() ? fs::path() : pending_folder_ / id] {
    std::error_code ignored;
    if (--*owed == 0) fs::remove(file, ignored);
  };
  for (Outlet* outlet :
       {file_ && !in_file_.contains(id) ? &*file_ : nullptr, url_ ? &*url_ : nullptr}) {
    if (outlet == nullptr) continue;
    ++*owed;
    outlet->add({line, done});
  }
  done();
}

std::vector<std::string> Results::recent() const {
  const std::scoped_lock lock(mutex_);
  return {recent_.begin(), recent_.end()};
}

std::uint64_t Results::count() const {
  const std::scoped_lock lock(mutex_);
  return count_;
}

}  // namespace seamless::server
