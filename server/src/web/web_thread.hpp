#pragma once

#include <optional>
#include <thread>

#include <seamless/http/tcp_listener.hpp>
#include <seamless/http/webtransport.hpp>

#include "net/udp_socket.hpp"
#include "net/worker.hpp"
#include "web/certificates.hpp"
#include "web/link_table.hpp"

namespace seamless::server::web {

/// What the web threads have in common.
struct Commons {
  const Options& options;
  Admission& admission;
  Certificates& certificates;
  Relay& relay;
  protocol::Address game;
  /// A thread that is busier takes no new player.
  double max_load = 1;
};

/// A share of the web port's connections, from their handshakes on. Like a shard, it wakes by the
/// clock and then does all that is waiting, which costs far less than a wake-up for each packet.
class WebThread final : http::QuicNetwork {
 public:
  /// `quic` is null for no WebTransport.
  WebThread(std::uint8_t number, const Commons& commons, const http::TcpPort& tcp, http::Site site,
            PortGroup* quic);
  /// Goes on for a moment, so that the game's farewells are sent.
  ~WebThread() override;

  Stats stats() const { return published_.get(); }

 private:
  void send(const http::QuicPath& path, protocol::ByteView packet) override;
  protocol::Time now() const override { return now_; }

  void run(const std::stop_token& stop);
  void work();
  void read_quic();
  void review();

  Commons commons_;
  protocol::Time now_ = protocol::Time::clock::now();
  protocol::Time swept_at_ = now_;
  protocol::Time reviewed_at_ = now_;
  protocol::Duration busy_{};
  double load_ = 0;
  Counters quic_drops_;
  Published<Stats> published_;
  // Each of these uses those above it.
  LinkTable links_;
  http::TcpListener tcp_;
  std::optional<UdpSocket> socket_;
  std::optional<http::WebTransportListener> quic_;
  std::jthread thread_;
};

}  // namespace seamless::server::web
