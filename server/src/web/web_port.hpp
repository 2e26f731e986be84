#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/options.hpp"
#include "web/files.hpp"
#include "web/web_thread.hpp"

namespace seamless::server::web {

/// The public port for browsers. Over TCP it serves pages and WebSocket, and over UDP WebTransport.
/// It has as many threads as the relay has queues for. Any thread may call it.
class WebPort {
 public:
  /// What is served from files.
  struct Content {
    /// Empty takes the play page.
    Files page;
    /// By game.
    std::map<std::string, Files> art;
  };

  /// Reads its files. It and `bind` throw std::runtime_error with the remedy.
  WebPort(const Options& options, const Limits& limits, const Games& games, Relay& relay);
  /// Before any other call.
  void bind();

  /// Until the result is destroyed, `handler` answers requests. Datagrams flow for as long as the
  /// port lasts. `game` is the address of the UDP port.
  [[nodiscard]] std::shared_ptr<void> serve(const protocol::Address& game, http::Handler handler);
  /// Reads its files again, and returns what went wrong. What fails keeps its old version.
  std::vector<std::string> reload(const Games& games);

  const Options& options() const { return options_; }
  protocol::Address address() const { return tcp_->address(); }
  bool is_secure() const { return tls_.has_value(); }
  std::shared_ptr<const Content> content() const;
  std::vector<http::CertificateHash> certificate_hashes();
  /// Why this client could not open a connection just now.
  std::optional<Refusal> objection(const http::Request& request) const;
  Stats stats() const;

 private:
  Content read_content(const Games& games) const;

  const Options& options_;
  double max_load_;
  Relay& relay_;
  Admission admission_;
  Certificates certificates_;
  std::optional<http::TlsIdentity> tls_;

  std::optional<http::TcpPort> tcp_;
  std::optional<PortGroup> quic_;
  http::Workers workers_;
  /// For the two below.
  mutable std::mutex mutex_;
  std::shared_ptr<const Content> content_;
  std::deque<WebThread> threads_;
};

}  // namespace seamless::server::web
