// WebTransport datagrams over HTTP/3, on ngtcp2. It does no I/O, and reads no clock.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include <seamless/http/pipe.hpp>
#include <seamless/http/url.hpp>

namespace seamless::http {

/// How often `sweep` wants to be called.
constexpr std::chrono::milliseconds quic_sweep_interval{20};

/// SHA-256.
using CertificateHash = std::array<std::uint8_t, 32>;

/// A self-signed certificate of the kind that browsers accept by its hash. Threads may share one.
class QuicCertificate {
 public:
  using Date = std::chrono::system_clock::time_point;

  /// Browsers refuse one that is valid for 14 days or more.
  QuicCertificate(Date valid_from, Date valid_until);
  ~QuicCertificate();

  const CertificateHash& hash() const { return hash_; }

  struct Credentials;
  const Credentials& credentials() const { return *credentials_; }

 private:
  std::unique_ptr<Credentials> credentials_;
  CertificateHash hash_{};
};

struct QuicPath {
  protocol::Address remote;
  protocol::Address local;
};

/// The machine under an endpoint.
class QuicNetwork {
 public:
  virtual ~QuicNetwork() = default;
  virtual void send(const QuicPath& path, protocol::ByteView packet) = 0;
  virtual protocol::Time now() const = 0;
};

/// The server's end of any number of sessions. It spends no memory on a client until that has
/// answered a Retry.
class WebTransportListener {
 public:
  /// The first byte of each connection id that it makes is `steering_byte`.
  WebTransportListener(QuicNetwork& network, PipeHost& host, std::uint8_t steering_byte,
                       std::function<std::shared_ptr<const QuicCertificate>()> certificate);
  /// Tells each client.
  ~WebTransportListener();

  /// False if it was for no connection, and could not begin one.
  bool receive(const QuicPath& path, protocol::ByteView packet);
  /// Runs the timers, and frees what has closed.
  void sweep();
  std::size_t connections() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// The client's end of one session, for bots and tests.
class WebTransportClient {
 public:
  struct Options {
    Url url;
    /// The server's certificate must have one of them.
    std::vector<CertificateHash> hashes;
    /// Empty for none.
    std::string origin;
  };

  WebTransportClient(QuicNetwork& network, const QuicPath& path, Options options,
                     std::unique_ptr<Pipe::User> user);
  ~WebTransportClient();

  /// Like a browser, it acknowledges at once, and does not wait for a datagram to carry that.
  void receive(protocol::ByteView packet);
  void sweep();
  /// It refuses to send until the session is open.
  Pipe& pipe();
  /// What the server answered to the request. Zero until then.
  int status() const;
  bool is_closed() const;

 private:
  class End;
  std::unique_ptr<End> end_;
};

}  // namespace seamless::http
