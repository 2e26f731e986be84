#include <deque>
#include <utility>

#include "carriers/carrier.hpp"

namespace seamless::loadtest {
namespace {

using protocol::Bytes;
using protocol::ByteView;
using protocol::Time;

/// The datagrams that wait on either side of a pipe.
struct Queues {
  /// Beyond this, a datagram that cannot be sent is lost.
  static constexpr std::size_t max_unsent = 8;

  void send(ByteView datagram) {
    if (pipe == nullptr || (unsent.empty() && pipe->send(datagram))) return;
    if (unsent.size() == max_unsent) unsent.pop_front();
    unsent.emplace_back(datagram.begin(), datagram.end());
  }

  /// Null once it has closed.
  http::Pipe* pipe = nullptr;
  std::deque<Bytes> unsent;
  std::function<void(ByteView)> on_datagram;
};

/// Shares the queues, because a WebSocket outlives its carrier by a moment.
class QueueFiller final : public http::Pipe::User {
 public:
  explicit QueueFiller(std::shared_ptr<Queues> queues) : queues_(std::move(queues)) {}
  ~QueueFiller() override { queues_->pipe = nullptr; }

  void on_datagram(ByteView datagram) override {
    if (queues_->on_datagram) queues_->on_datagram(datagram);
  }

  void on_writable() override {
    std::deque<Bytes>& unsent = queues_->unsent;
    while (!unsent.empty() && queues_->pipe->send(unsent.front())) unsent.pop_front();
  }

 private:
  std::shared_ptr<Queues> queues_;
};

class WebSocketCarrier final : public Carrier {
 public:
  WebSocketCarrier(const WebDetails& server, http::WebSocketDialer& dialer) {
    queues_->on_datagram = [this](ByteView datagram) {
      arrived_.emplace_back(Time::clock::now(), Bytes(datagram.begin(), datagram.end()));
    };
    queues_->pipe =
        &dialer.dial(server.address, server.socket, std::make_unique<QueueFiller>(queues_));
  }

  ~WebSocketCarrier() override {
    queues_->on_datagram = nullptr;
    if (queues_->pipe != nullptr) queues_->pipe->close();
  }

  void receive(Time, const Receiver& receiver) override {
    for (const auto& [arrival, datagram] : arrived_) receiver(datagram, arrival);
    arrived_.clear();
  }

  void send(ByteView datagram) override { queues_->send(datagram); }

 private:
  std::shared_ptr<Queues> queues_ = std::make_shared<Queues>();
  std::vector<std::pair<Time, Bytes>> arrived_;
};

class WebTransportCarrier final : public Carrier, http::QuicNetwork {
 public:
  WebTransportCarrier(const WebDetails& server, Time now)
      : now_(now),
        udp_(udp_carrier(server.address, now)),
        client_(*this, {server.address}, {server.socket, server.certificate_hashes},
                std::make_unique<QueueFiller>(queues_)) {
    queues_->pipe = &client_.pipe();
  }

  void receive(Time now, const Receiver& receiver) override {
    queues_->on_datagram = [&](ByteView datagram) { receiver(datagram, now_); };
    udp_->receive(now, [this](ByteView packet, Time arrival) {
      now_ = arrival;
      client_.receive(packet);
    });
    now_ = now;
    client_.sweep();
  }

  void send(ByteView datagram) override { queues_->send(datagram); }

 private:
  void send(const http::QuicPath&, ByteView packet) override { udp_->send(packet); }
  Time now() const override { return now_; }

  Time now_;
  std::unique_ptr<Carrier> udp_;
  std::shared_ptr<Queues> queues_ = std::make_shared<Queues>();
  http::WebTransportClient client_;
};

}  // namespace

std::unique_ptr<Carrier> websocket_carrier(const WebDetails& server,
                                           http::WebSocketDialer& dialer) {
  return std::make_unique<WebSocketCarrier>(server, dialer);
}

std::unique_ptr<Carrier> webtransport_carrier(const WebDetails& server, Time now) {
  return std::make_unique<WebTransportCarrier>(server, now);
}

}  // namespace seamless::loadtest
