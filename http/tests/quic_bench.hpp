// A WebTransport listener and its clients on a virtual clock, over a path of 1,200 bytes.
#pragma once

#include <deque>
#include <list>
#include <random>

#include <seamless/http/webtransport.hpp>

namespace seamless::http {

using namespace std::chrono_literals;

struct Inbox {
  std::vector<protocol::Bytes> datagrams;
  Pipe* pipe = nullptr;
};

class Collector final : public Pipe::User {
 public:
  explicit Collector(Inbox& inbox) : inbox_(inbox) {}
  ~Collector() override { inbox_.pipe = nullptr; }
  void on_datagram(protocol::ByteView datagram) override {
    inbox_.datagrams.emplace_back(datagram.begin(), datagram.end());
  }
  void on_writable() override {}

 private:
  Inbox& inbox_;
};

class QuicBench final : public QuicNetwork, public PipeHost {
 public:
  struct Packet {
    QuicPath path;
    protocol::Bytes bytes;
    protocol::Time arrival;
  };

  struct Peer {
    protocol::Address address;
    Inbox inbox;
    std::optional<WebTransportClient> client;
  };

  static std::shared_ptr<const QuicCertificate> certificate() {
    static const auto made = std::make_shared<const QuicCertificate>(
        std::chrono::system_clock::now() - 1h, std::chrono::system_clock::now() + 240h);
    return made;
  }

  void send(const QuicPath& path, protocol::ByteView packet) override {
    const bool is_up = path.remote == server;
    ++(is_up ? packets_up : packets_down);
    if (packet.size() > 1200 || random_() % 100 < loss_percent) return;
    in_flight.push_back({{path.local, path.remote}, {packet.begin(), packet.end()}, time + delay});
  }
  protocol::Time now() const override { return time; }
  bool admits(const protocol::Address&, bool) override { return is_admitting; }

  Answer open(const Request& request, Pipe& pipe) override {
    requests.push_back(request);
    if (status != 200) return Response{status};
    return std::make_unique<Collector>(sessions.emplace_back(Inbox{.pipe = &pipe}));
  }

  Peer& connect(const CertificateHash& hash = certificate()->hash()) {
    Peer& peer = peers.emplace_back();
    peer.address = {server.ip, static_cast<std::uint16_t>(peers.size())};
    peer.client.emplace(
        *this, QuicPath{server, peer.address},
        WebTransportClient::Options{
            parse_url("https://game.test:7779/v1/socket?a=b").value(), {hash}, "https://page.test"},
        std::make_unique<Collector>(peer.inbox));
    return peer;
  }

  void run(protocol::Duration duration) {
    for (const protocol::Time end = time + duration; time < end;) {
      time += 1ms;
      for (; !in_flight.empty() && in_flight.front().arrival <= time; in_flight.pop_front()) {
        deliver(in_flight.front());
      }
      if (time.time_since_epoch() % quic_sweep_interval != 0ms) continue;
      listener.sweep();
      for (Peer& peer : peers) {
        if (peer.client) peer.client->sweep();
      }
    }
  }

  const protocol::Address server = protocol::parse_address("127.0.0.1:7779").value();
  protocol::Time time{1h};
  protocol::Duration delay = 25ms;
  unsigned loss_percent = 0;
  bool is_admitting = true;
  int status = 200;
  int packets_up = 0;
  int packets_down = 0;
  std::deque<Packet> in_flight;
  std::vector<Request> requests;
  std::list<Inbox> sessions;

 private:
  void deliver(const Packet& packet) {
    if (packet.path.local == server) listener.receive(packet.path, packet.bytes);
    for (Peer& peer : peers) {
      if (peer.client && packet.path.local == peer.address) peer.client->receive(packet.bytes);
    }
  }

  std::minstd_rand random_{1};

 public:
  // Last, because they send as they go.
  WebTransportListener listener{*this, *this, 7, certificate};
  std::list<Peer> peers;
};

}  // namespace seamless::http
