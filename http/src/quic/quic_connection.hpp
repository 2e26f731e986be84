#pragma once

#include <memory>
#include <optional>

#include <ngtcp2/ngtcp2.h>
#include <ngtcp2/ngtcp2_crypto.h>

#include <seamless/http/webtransport.hpp>

#include "quic/credentials.hpp"

namespace seamless::http {

/// What every path must carry. Loopback would take far more, and hide a packet that is too large.
constexpr std::size_t quic_packet_bytes = 1200;
constexpr std::size_t quic_id_bytes = 12;
/// How long acknowledgements and timers wait for a datagram to ride with. At 30 datagrams a second
/// one always comes, which saves a third of the packets.
constexpr std::chrono::milliseconds ride_wait{40};

ngtcp2_tstamp to_timestamp(protocol::Time time);
ngtcp2_cid random_quic_id(std::uint8_t first_byte);

/// A `QuicPath` as ngtcp2 takes it. To ngtcp2, every address is IPv6.
class NativePath {
 public:
  explicit NativePath(const QuicPath& path = {});
  NativePath(const NativePath&) = delete;
  NativePath& operator=(const NativePath&) = delete;

  ngtcp2_path* get() { return &storage_.path; }
  QuicPath read() const;

 private:
  ngtcp2_path_storage storage_{};
};

/// What the two ends have in common: a QUIC connection that holds exactly one session.
class QuicConnection : public Pipe {
 public:
  QuicConnection(const QuicConnection&) = delete;
  QuicConnection& operator=(const QuicConnection&) = delete;

  bool send(protocol::ByteView datagram) override;
  /// Takes effect at the next `sweep`.
  void close() override { is_closing_ = true; }

  void receive(const QuicPath& path, protocol::ByteView packet);
  /// Sends all that is due, with no datagram to carry it.
  void flush();
  /// Runs the timers. False once it has closed, and told the peer so.
  bool sweep();
  bool is_open() const { return is_open_ && !is_closing_; }

 protected:
  /// A client may open only one stream, so the session's is always this.
  static constexpr std::int64_t session_stream = 0;

  struct Setup {
    ngtcp2_callbacks callbacks{};
    ngtcp2_settings settings{};
    ngtcp2_transport_params parameters{};
  };

  explicit QuicConnection(QuicNetwork& network);

  Setup setup() const;
  /// Once `quic_` is made.
  void start_tls(const QuicCertificate::Credentials& credentials);
  /// Each end writes to the session's stream once.
  void write_headers(protocol::Bytes frame);
  void open_session(std::unique_ptr<User> user);

  /// These run inside ngtcp2, and so may not send.
  virtual void on_headers(Headers headers) = 0;
  virtual void on_keys() {}
  virtual ngtcp2_cid add_id() { return random_quic_id(0); }
  virtual void remove_id(const ngtcp2_cid&) {}

  Owned<gnutls_session_t, gnutls_deinit> tls_;
  Owned<ngtcp2_conn*, ngtcp2_conn_del> quic_;

 private:
  struct Callbacks;

  /// Kept whole, because ngtcp2 resends from it.
  struct Outgoing {
    std::int64_t stream = -1;
    protocol::Bytes bytes;
    std::size_t sent = 0;
  };

  void on_session_bytes(protocol::ByteView bytes);
  Outgoing* next_outgoing();
  bool run_timers();
  /// Sends what `write(path, buffer)` makes. False if it made nothing, or failed.
  bool emit(const auto& write);
  void fail(int error);

  QuicNetwork& network_;
  ngtcp2_crypto_conn_ref reference_{};
  const protocol::Time created_at_ = network_.now();
  protocol::Time sent_at_ = created_at_;
  bool is_open_ = false;
  bool is_closing_ = false;
  /// Why it is closing, in ngtcp2's terms. Zero if by choice.
  int error_ = 0;
  Outgoing control_;
  Outgoing headers_;
  /// The peer's side of the session's stream, until its headers are whole.
  std::optional<protocol::Bytes> incoming_ = protocol::Bytes();
  std::unique_ptr<User> user_;
};

}  // namespace seamless::http
