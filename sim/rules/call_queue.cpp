#include "sim/rules/call_queue.hpp"

#include <algorithm>
#include <utility>

namespace seamless::sim {
namespace {

constexpr std::size_t max_backlog_bytes = std::size_t{256} << 10U;
constexpr std::size_t share_bytes = max_message_bytes;
constexpr std::size_t share_messages = 16;

std::size_t stored_bytes(std::string_view data) { return data.size() + 64; }

}  // namespace

void CallQueue::add_join(const Player& player) { waiting_.emplace_back(PlayerJoined{player}); }

void CallQueue::add_leave(PlayerId id) {
  waiting_.emplace_back(PlayerLeft{id});
  // The seat's next holder is not to blame for it.
  backlog_bytes_.at(id) = 0;
}

bool CallQueue::add_message(PlayerId sender, std::string_view data) {
  std::size_t& backlog = backlog_bytes_.at(sender);
  if (backlog + stored_bytes(data) > max_backlog_bytes) return false;
  backlog += stored_bytes(data);
  waiting_.emplace_back(PlayerMessage{sender, std::string(data)});
  return true;
}

void CallQueue::advance() {
  current_.clear();
  if (waiting_.empty()) return;

  std::array<std::size_t, max_players> spent_bytes{};
  std::vector<MatchCall> deferred;
  for (MatchCall& call : waiting_) {
    if (const auto* message = std::get_if<PlayerMessage>(&call)) {
      std::size_t& spent = spent_bytes[message->sender];
      if (spent >= share_bytes) {
        deferred.push_back(std::move(call));
        continue;
      }
      spent += std::max(message->data.size(), share_bytes / share_messages);
    } else if (const auto* left = std::get_if<PlayerLeft>(&call)) {
      std::erase_if(deferred, [&](const MatchCall& held) {
        return std::get<PlayerMessage>(held).sender == left->id;
      });
    }
    current_.push_back(std::move(call));
  }

  waiting_.clear();
  backlog_bytes_ = {};
  for (MatchCall& call : deferred) {
    const auto& message = std::get<PlayerMessage>(call);
    backlog_bytes_[message.sender] += stored_bytes(message.data);
    waiting_.push_back(std::move(call));
  }
}

}  // namespace seamless::sim
