#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

#include <seamless/http/url.hpp>

#include "handover/hand_over.hpp"
#include "handover/peers.hpp"

namespace seamless::server {

class Service;

/// A running server as the source and the target of moves. Any thread may call it.
class RoomMover final : public handover::Host, public handover::Target {
 public:
  explicit RoomMover(Service& service);

  /// Both return when it is done. They throw ApiError while another is under way.
  handover::Summary hand_over(const http::Url& to, const std::vector<RoomId>& rooms,
                              bool drains_the_rest);
  handover::Summary hand_over_to_successor(const http::Url& to);
  handover::Peers& peers() { return peers_; }
  /// Makes what is under way end soon.
  void stop() { is_stopping_ = true; }

  std::uint64_t moved_out() const { return moved_out_; }
  std::uint64_t moved_in() const { return moved_in_; }
  /// Clients may still need to be told where their rooms have gone.
  bool is_busy() const;

  protocol::Time now() const override { return protocol::Time::clock::now(); }
  void on_gate(const std::function<void(Gate&)>& job) override;
  bool flush_store() override;
  void pause() override;
  bool is_stopping() const override { return is_stopping_; }

  handover::Reply describe() const override;
  std::unique_ptr<handover::Rebuild> start_rebuild(protocol::Replay journal) const override;
  std::string objection(const Roster& roster) override;
  std::string hold_ready(const Roster& roster, std::shared_ptr<RebuiltMatch> rebuilt) override;
  void settle(const handover::Request& request) override;

 private:
  handover::Summary one_at_a_time(
      const http::Url& to, const std::function<handover::Summary(const handover::Dial&)>& work);

  Service& service_;
  handover::Peers peers_;
  std::mutex moving_;
  std::atomic<bool> is_stopping_ = false;
  std::atomic<std::uint64_t> moved_out_ = 0;
  std::atomic<std::uint64_t> moved_in_ = 0;
  std::atomic<protocol::Time> busy_until_{};
};

}  // namespace seamless::server
