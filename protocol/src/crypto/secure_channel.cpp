#include <cstring>

#include <seamless/protocol/secure_channel.hpp>

#include "crypto/primitives.hpp"
#include "wire/byte_io.hpp"

namespace seamless::protocol {
namespace {

constexpr std::size_t counter_offset = steering_byte_offset + sizeof(ConnectionId);
constexpr std::size_t header_bytes = counter_offset + sizeof(std::uint32_t);
constexpr std::size_t snapshot_header_bytes = 1 + sizeof(std::uint16_t);
constexpr std::uint64_t window_size = 64;
static_assert(header_bytes + max_plaintext_bytes + tag_bytes == max_datagram_bytes);

std::size_t header_bytes_of(std::uint8_t kind) {
  return kind == snapshot_kind ? snapshot_header_bytes : header_bytes;
}

/// Empty if `datagram` is not sealed, or names another connection.
std::optional<std::uint64_t> counter_of(ByteView datagram, ConnectionId id, std::uint64_t near) {
  if (sealed_connection_id(datagram) == id) {
    return widen(ByteReader(datagram.subspan(counter_offset)).get<std::uint32_t>(), near);
  }
  constexpr std::size_t overhead = snapshot_header_bytes + tag_bytes;
  if (datagram.size() < overhead || datagram.size() > overhead + max_plaintext_bytes ||
      datagram[0] != snapshot_kind) {
    return std::nullopt;
  }
  return widen(ByteReader(datagram.subspan(1)).get<std::uint16_t>(), near);
}

}  // namespace

std::optional<ConnectionId> sealed_connection_id(ByteView datagram) {
  if (datagram.size() < header_bytes + tag_bytes || datagram.size() > max_datagram_bytes ||
      datagram[0] < first_sealed_kind || datagram[0] == snapshot_kind) {
    return std::nullopt;
  }
  return ByteReader(datagram.subspan(steering_byte_offset)).get<ConnectionId>();
}

bool ReplayWindow::is_fresh(std::uint64_t counter) const {
  if (counter >= next_) return true;
  const std::uint64_t age = next_ - 1 - counter;
  return age < window_size && ((seen_ >> age) & 1U) == 0;
}

void ReplayWindow::mark(std::uint64_t counter) {
  if (counter >= next_) {
    const std::uint64_t advance = counter + 1 - next_;
    seen_ = advance < window_size ? seen_ << advance : 0;
    next_ = counter + 1;
  }
  seen_ |= std::uint64_t{1} << (next_ - 1 - counter);
}

SecureChannel::SecureChannel(const SessionKeys& keys, ConnectionId id, std::uint64_t first_counter)
    : keys_(keys), id_(id), send_counter_(first_counter), window_(first_counter) {}

void SecureChannel::seal(const Payload& payload, Datagram& datagram) {
  Plaintext plaintext;
  encode_payload(payload, plaintext);
  seal(plaintext, datagram);
}

void SecureChannel::seal(const Plaintext& plaintext, Datagram& datagram) {
  const std::size_t header = header_bytes_of(plaintext.kind);
  datagram.data[0] = plaintext.kind;
  if (plaintext.kind == snapshot_kind) {
    std::memcpy(&datagram.data[1], &send_counter_, sizeof(std::uint16_t));
  } else {
    std::memcpy(&datagram.data[steering_byte_offset], &id_, sizeof id_);
    std::memcpy(&datagram.data[counter_offset], &send_counter_, sizeof(std::uint32_t));
  }
  datagram.size = header + plaintext.size + tag_bytes;
  encrypt(keys_.send, nonce_of(send_counter_++), datagram.bytes().first(header),
          {plaintext.data.data(), plaintext.size}, &datagram.data[header]);
}

SecureChannel::Verdict SecureChannel::open(ByteView datagram, Plaintext& plaintext) {
  const std::optional<std::uint64_t> counter = counter_of(datagram, id_, window_.next());
  if (!counter) return Verdict::unauthentic;
  if (!window_.is_fresh(*counter)) return Verdict::replayed;
  const std::size_t header = header_bytes_of(datagram[0]);
  if (!decrypt(keys_.receive, nonce_of(*counter), datagram.first(header), datagram.subspan(header),
               plaintext.data.data())) {
    return Verdict::unauthentic;
  }
  plaintext.kind = datagram[0];
  plaintext.size = datagram.size() - header - tag_bytes;
  const bool newest = *counter >= window_.next();
  window_.mark(*counter);
  return newest ? Verdict::newest : Verdict::overtaken;
}

}  // namespace seamless::protocol
