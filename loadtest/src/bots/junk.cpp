#include "bots/junk.hpp"

#include <algorithm>
#include <stdexcept>

namespace seamless::loadtest {
namespace {

/// Several source ports, so that noise reaches every shard.
constexpr int socket_count = 16;
constexpr std::uint32_t kept_datagrams = 256;
/// What was not sent within this long is given up, so that it never becomes one great burst.
constexpr double max_backlog_s = 0.05;

enum Kind : std::uint32_t { noise, replayed, truncated, corrupted, kind_count };

}  // namespace

Junk::Junk(const protocol::Address& server, double per_s, std::uint64_t seed, protocol::Time now)
    : random_(seed), per_s_(per_s), sent_until_(now) {
  if (!server.is_loopback()) throw std::invalid_argument("junk is only ever sent to loopback");
  for (int count = 0; count < socket_count; ++count) sockets_.emplace_back(server);
}

void Junk::overhear(protocol::ByteView datagram, bool is_handshake) {
  std::vector<protocol::Bytes>& kept = is_handshake ? handshakes_ : packets_;
  protocol::Bytes& place =
      kept.size() < kept_datagrams ? kept.emplace_back() : kept[random_.below(kept_datagrams)];
  place.assign(datagram.begin(), datagram.end());
}

int Junk::send_due(protocol::Time now) {
  owed_ += per_s_ * std::min(protocol::to_seconds(now - sent_until_), max_backlog_s);
  sent_until_ = now;
  const int due = static_cast<int>(owed_);
  owed_ -= due;
  int sent = 0;
  for (int count = 0; count < due; ++count) {
    if (sockets_[random_.below(socket_count)].send(invent())) ++sent;
  }
  return sent;
}

protocol::Bytes Junk::invent() {
  const std::vector<protocol::Bytes>& kept = random_.chance(0.25) ? handshakes_ : packets_;
  const std::uint32_t kind = kept.empty() ? noise : random_.below(kind_count);
  if (kind == noise) {
    protocol::Bytes bytes(random_.below(protocol::max_datagram_bytes + 1));
    for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random_.next());
    return bytes;
  }
  protocol::Bytes bytes = kept[random_.below(kept.size())];
  if (kind == truncated) bytes.resize(random_.below(bytes.size()));
  if (kind == corrupted) bytes[random_.below(bytes.size())] ^= 1U << random_.below(8);
  return bytes;
}

}  // namespace seamless::loadtest
