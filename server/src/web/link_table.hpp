#pragma once

#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include <seamless/http/pipe.hpp>

#include "net/relay.hpp"
#include "web/admission.hpp"

namespace seamless::server::web {

/// One web thread's links: the connections that carry players' datagrams, on either transport. It
/// only passes datagrams on, and knows nothing of sessions.
class LinkTable final : public http::PipeHost {
 public:
  /// `game` is the address of the UDP port.
  LinkTable(std::uint8_t thread, const Options& options, Admission& admission, Relay& relay,
            const protocol::Address& game);

  bool admits(const protocol::Address& peer, bool is_encrypted) override;
  Answer open(const http::Request& request, http::Pipe& pipe) override;

  void set_time(protocol::Time now) { now_ = now; }
  void set_overloaded(bool is_overloaded) { is_overloaded_ = is_overloaded; }
  /// Writes what the gate and the shards have queued.
  void send_queued();
  /// Closes those that have long been silent.
  void sweep();

  bool empty() const { return links_.empty(); }
  const Stats& stats() const { return stats_; }

 private:
  class Link;

  http::Response refuse(Refusal refusal);
  void count(Refusal refusal) { ++stats_.refusals[static_cast<std::size_t>(refusal)]; }

  std::uint8_t thread_;
  const Options& options_;
  Admission& admission_;
  Relay& relay_;
  protocol::Address game_;
  protocol::Time now_;
  bool is_overloaded_ = false;
  /// A session remembers a number for far less time than these take to come round again.
  std::uint32_t next_link_ = 0;
  std::unordered_map<std::uint32_t, Link*> links_;
  DatagramBatch taken_;
  /// Kept for its capacity.
  std::vector<std::pair<Link*, protocol::ByteView>> deliveries_;
  Stats stats_;
};

}  // namespace seamless::server::web
