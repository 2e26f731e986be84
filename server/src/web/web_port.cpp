#include "web/web_port.hpp"

#include <algorithm>
#include <system_error>

#include <sys/resource.h>

#include "net/priority.hpp"

namespace seamless::server::web {
namespace {

/// For each thread. A browser opens six to load a page.
constexpr std::size_t max_page_connections = 1024;

/// One that waits for a level from the studio's store must leave enough for the others.
constexpr int worker_threads = 16;

/// Each WebSocket takes a descriptor, and the usual soft limit is 1,024.
void allow_many_descriptors() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

WebPort::WebPort(const Options& options, const Limits& limits, const Games& games, Relay& relay)
    : options_(options),
      max_load_(limits.max_shard_load),
      relay_(relay),
      // A client that changes transport has two for a moment.
      admission_(options, 2 * limits.max_clients),
      workers_(give_way_to_ticks, worker_threads),
      content_(std::make_shared<const Content>(read_content(games))) {
  if (!options.certificate.empty()) tls_.emplace(options.certificate, options.key);
  allow_many_descriptors();
}

void WebPort::bind() {
  const protocol::Address& wanted = options_.address.value();
  // A free TCP port's number may be taken for UDP.
  for (int tries_left = wanted.port == 0 ? 20 : 1;;) {
    try {
      tcp_.emplace(wanted);
      if (options_.no_webtransport) return;
      quic_.emplace(bind_port_group(address(), relay_.to_web.size(), Steering::by_quic_id));
      return;
    } catch (const std::system_error& error) {
      if (--tries_left == 0) fail_to_listen(error, "--web");
    }
  }
}

std::shared_ptr<void> WebPort::serve(const protocol::Address& game, http::Handler handler) {
  const Commons commons{options_, admission_, certificates_, relay_, game, max_load_};
  const http::Site site{.limits = {.connections = max_page_connections},
                        .handler = std::move(handler),
                        .workers = &workers_,
                        .tls = tls_ ? &*tls_ : nullptr};
  const std::scoped_lock lock(mutex_);
  for (std::size_t number = 0; number < relay_.to_web.size(); ++number) {
    threads_.emplace_back(number, commons, *tcp_, site, quic_ ? &*quic_ : nullptr);
  }
  return {nullptr, [this](void*) { workers_.stop(); }};
}

WebPort::Content WebPort::read_content(const Games& games) const {
  Content content;
  if (!options_.page.empty()) content.page = read_page(options_.page);
  const Files common_art = options_.art.empty() ? Files() : read_art(options_.art);
  for (const SharedGame& game : games) {
    content.art[game->mode.name] = game->art.empty() ? common_art : read_art(game->art);
  }
  return content;
}

std::vector<std::string> WebPort::reload(const Games& games) {
  std::vector<std::string> errors;
  const auto attempt = [&](const char* consequence, const auto& work) {
    try {
      work();
    } catch (const std::exception& error) {
      errors.push_back(std::string(error.what()) + consequence);
    }
  };
  if (tls_) attempt("; the old certificate stays", [&] { tls_->reload(); });
  attempt("; the old page and art stay", [&] {
    auto fresh = std::make_shared<const Content>(read_content(games));
    const std::scoped_lock lock(mutex_);
    content_ = std::move(fresh);
  });
  return errors;
}

std::shared_ptr<const WebPort::Content> WebPort::content() const {
  const std::scoped_lock lock(mutex_);
  return content_;
}

std::vector<http::CertificateHash> WebPort::certificate_hashes() {
  const auto [current, next] = certificates_.at(Certificates::Date::clock::now());
  return {current->hash(), next->hash()};
}

std::optional<Refusal> WebPort::objection(const http::Request& request) const {
  if (const auto refusal = admission_.objection(request)) return refusal;
  const auto is_overloaded = [this](double load) { return load > max_load_; };
  if (std::ranges::all_of(stats().loads, is_overloaded)) return Refusal::overloaded;
  return std::nullopt;
}

Stats WebPort::stats() const {
  Stats total;
  const std::scoped_lock lock(mutex_);
  for (const WebThread& thread : threads_) {
    const Stats stats = thread.stats();
    for (std::size_t transport = 0; transport < transports.size(); ++transport) {
      total.traffic[transport] += stats.traffic[transport];
      total.connections[transport] += stats.connections[transport];
    }
    std::ranges::transform(total.refusals, stats.refusals, total.refusals.begin(), std::plus{});
    total.loads.push_back(stats.loads.front());
  }
  return total;
}

}  // namespace seamless::server::web
