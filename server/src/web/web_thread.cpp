#include "web/web_thread.hpp"

#include <cmath>
#include <string>

#include <pthread.h>
#include <spdlog/spdlog.h>

#include "net/priority.hpp"

namespace seamless::server::web {
namespace {

using namespace std::chrono_literals;
using Clock = protocol::Time::clock;

/// About a slot of a shard. On average, a datagram waits half of this each way.
constexpr auto nap = 2ms;
constexpr auto nap_with_no_player = 4ms;
constexpr auto review_interval = 100ms;
constexpr auto farewell_time = 50ms;
constexpr double load_memory_s = 1;

http::Site with_pipes(http::Site site, http::PipeHost& host) {
  site.pipes = &host;
  return site;
}

}  // namespace

WebThread::WebThread(std::uint8_t number, const Commons& commons, const http::TcpPort& tcp,
                     http::Site site, PortGroup* quic)
    : commons_(commons),
      published_({.loads = {0}}),
      links_(number, commons.options, commons.admission, commons.relay, commons.game),
      tcp_(tcp, with_pipes(std::move(site), links_)) {
  if (quic != nullptr) {
    socket_.emplace(std::move(quic->sockets.at(number)), quic->address);
    quic_.emplace(static_cast<http::QuicNetwork&>(*this), links_, number,
                  [this] { return commons_.certificates.at(Certificates::Date::clock::now())[0]; });
  }
  thread_ = std::jthread([this, number](const std::stop_token& stop) {
    pthread_setname_np(pthread_self(), ("web-" + std::to_string(number)).c_str());
    give_way_to_ticks();
    run(stop);
  });
}

WebThread::~WebThread() {
  thread_ = {};
  quic_.reset();
  if (socket_) socket_->flush();
}

void WebThread::run(const std::stop_token& stop) {
  std::optional<protocol::Time> stop_at;
  while (!stop_at || now_ < *stop_at) {
    now_ = Clock::now();
    if (!stop_at && stop.stop_requested()) stop_at = now_ + (links_.empty() ? 0ms : farewell_time);
    try {
      work();
    } catch (const std::exception& error) {  // Out of memory, say. Other connections go on.
      spdlog::error("the web port: {}", error.what());
    }
    busy_ += Clock::now() - now_;
    std::this_thread::sleep_until(now_ + (links_.empty() ? nap_with_no_player : nap));
  }
}

void WebThread::work() {
  links_.set_time(now_);
  if (quic_) read_quic();
  links_.send_queued();
  if (quic_ && now_ - swept_at_ >= http::quic_sweep_interval) {
    swept_at_ = now_;
    quic_->sweep();
  }
  if (socket_) socket_->flush();
  tcp_.poll();
  if (now_ - reviewed_at_ >= review_interval) review();
}

void WebThread::read_quic() {
  for (int batch = 0; batch < UdpSocket::max_batches; ++batch) {
    const auto arrivals = socket_->receive();
    for (const auto& [route, packet] : arrivals) {
      if (!quic_->receive({route.remote, route.local}, packet)) {
        quic_drops_.count(Drop::unknown_connection);
      }
    }
    if (arrivals.size() < UdpSocket::batch_size) break;
  }
}

void WebThread::send(const http::QuicPath& path, protocol::ByteView packet) {
  socket_->send({path.remote, path.local}, packet);
}

void WebThread::review() {
  // By the clock and not by CPU time, since a shard on the same core may leave it too little.
  const double elapsed_s = protocol::to_seconds(now_ - std::exchange(reviewed_at_, now_));
  const double share = protocol::to_seconds(std::exchange(busy_, {})) / elapsed_s;
  load_ = std::lerp(std::min(share, 1.0), load_, std::exp(-elapsed_s / load_memory_s));
  links_.set_overloaded(load_ > commons_.max_load);
  links_.sweep();
  commons_.admission.sweep(now_);

  Stats stats = links_.stats();
  stats.loads = {load_};
  // The socket's own traffic is QUIC's packets, and not the game's datagrams within them.
  Counters below = quic_drops_;
  if (socket_) socket_->add_to(below);
  stats.traffic[static_cast<std::size_t>(Transport::webtransport)] += {.drops = below.drops};
  published_.set(stats);
}

}  // namespace seamless::server::web
