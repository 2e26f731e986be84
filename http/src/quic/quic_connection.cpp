#include "quic/quic_connection.hpp"

#include <array>

#include "quic/http3.hpp"

namespace seamless::http {
namespace {

using Packet = std::array<std::uint8_t, quic_packet_bytes>;

/// From the first packet to an open session.
constexpr std::chrono::seconds time_to_open{5};
constexpr std::uint64_t http3_no_error = 0x100;

}  // namespace

QuicConnection::QuicConnection(QuicNetwork& network) : network_(network) {}

void QuicConnection::write_headers(protocol::Bytes frame) {
  headers_ = {session_stream, std::move(frame)};
}

void QuicConnection::open_session(std::unique_ptr<User> user) {
  user_ = std::move(user);
  is_open_ = true;
}

void QuicConnection::on_session_bytes(protocol::ByteView bytes) {
  if (!incoming_) return;
  incoming_->insert(incoming_->end(), bytes.begin(), bytes.end());
  if (std::optional<Headers> headers = read_headers(*incoming_)) {
    incoming_.reset();
    on_headers(std::move(*headers));
  }
}

void QuicConnection::receive(const QuicPath& path, protocol::ByteView packet) {
  if (is_closing_) return;
  const bool was_open = is_open_;
  if (was_open) user_->on_chatter();
  const int error =
      ngtcp2_conn_read_pkt(quic_.handle, NativePath(path).get(), nullptr, packet.data(),
                           packet.size(), to_timestamp(network_.now()));
  if (error != 0) return fail(error);
  if (!was_open) flush();
  if (is_open()) user_->on_writable();
}

bool QuicConnection::emit(const auto& write) {
  NativePath path;
  Packet packet;
  const ngtcp2_ssize size = write(path.get(), packet);
  if (size < 0) fail(static_cast<int>(size));
  if (size <= 0) return false;
  sent_at_ = network_.now();
  network_.send(path.read(), {packet.data(), static_cast<std::size_t>(size)});
  return true;
}

bool QuicConnection::send(protocol::ByteView datagram) {
  if (!is_open() || !run_timers()) return false;
  // No packet could hold it, so it is as good as lost.
  if (datagram.size() > protocol::webtransport_datagram_bytes) return true;
  std::uint8_t session = session_stream;
  const std::array<ngtcp2_vec, 2> parts{
      {{&session, 1}, {const_cast<std::uint8_t*>(datagram.data()), datagram.size()}}};
  int is_taken = 0;
  // Other frames go first, and may fill a packet by themselves.
  while (is_taken == 0 && emit([&](ngtcp2_path* path, Packet& packet) {
           return ngtcp2_conn_writev_datagram(
               quic_.handle, path, nullptr, packet.data(), packet.size(), &is_taken, 0, 0,
               parts.data(), datagram.empty() ? 1 : 2, to_timestamp(network_.now()));
         })) {
  }
  return is_taken != 0;
}

QuicConnection::Outgoing* QuicConnection::next_outgoing() {
  for (Outgoing* outgoing : {&control_, &headers_}) {
    if (outgoing->sent < outgoing->bytes.size()) return outgoing;
  }
  return nullptr;
}

void QuicConnection::flush() {
  const auto write = [&](ngtcp2_path* path, Packet& packet) {
    Outgoing nothing;
    Outgoing& next = next_outgoing() != nullptr ? *next_outgoing() : nothing;
    ngtcp2_ssize taken = 0;
    const ngtcp2_ssize size = ngtcp2_conn_write_stream(
        quic_.handle, path, nullptr, packet.data(), packet.size(), &taken, 0, next.stream,
        next.bytes.data() + next.sent, next.bytes.size() - next.sent, to_timestamp(network_.now()));
    if (taken > 0) next.sent += taken;
    return size;
  };
  while (!is_closing_ && emit(write)) {
  }
}

bool QuicConnection::run_timers() {
  const ngtcp2_tstamp now = to_timestamp(network_.now());
  if (ngtcp2_conn_get_expiry(quic_.handle) > now) return true;
  const int error = ngtcp2_conn_handle_expiry(quic_.handle, now);
  if (error != 0) fail(error);
  return error == 0;
}

void QuicConnection::fail(int error) {
  if (!std::exchange(is_closing_, true)) error_ = error;
}

bool QuicConnection::sweep() {
  const protocol::Time now = network_.now();
  if (!is_open_ && now - created_at_ > time_to_open) close();
  if (!is_closing_ && now - sent_at_ >= ride_wait && run_timers()) flush();
  if (!is_closing_) return true;

  const bool is_peer_gone = error_ == NGTCP2_ERR_DRAINING || error_ == NGTCP2_ERR_IDLE_CLOSE ||
                            error_ == NGTCP2_ERR_DROP_CONN || error_ == NGTCP2_ERR_RETRY;
  if (is_peer_gone) return false;
  ngtcp2_connection_close_error why;
  ngtcp2_connection_close_error_set_application_error(&why, http3_no_error, nullptr, 0);
  if (error_ != 0)
    ngtcp2_connection_close_error_set_transport_error_liberr(&why, error_, nullptr, 0);
  emit([&](ngtcp2_path* path, Packet& packet) {
    return ngtcp2_conn_write_connection_close(quic_.handle, path, nullptr, packet.data(),
                                              packet.size(), &why, to_timestamp(now));
  });
  return false;
}

}  // namespace seamless::http
