#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <variant>

#include <seamless/http/message.hpp>

#include "core/gate/handshake_budget.hpp"
#include "web/options.hpp"
#include "web/stats.hpp"

namespace seamless::server::web {

/// The limits that all the web threads share.
class Admission {
 public:
  /// Counts one connection against its address until it is destroyed.
  using Permit = std::shared_ptr<void>;

  Admission(const Options& options, std::size_t max_connections);

  /// For a connection that has yet to say what it wants.
  std::optional<Refusal> greet(const protocol::Address& peer, bool is_encrypted,
                               protocol::Time now);
  /// For a request to carry a player's datagrams.
  std::variant<Permit, Refusal> admit(const http::Request& request, protocol::Time now);
  /// What `admit` would say to this client, budgets aside.
  std::optional<Refusal> objection(const http::Request& request) const;

  void sweep(protocol::Time now);

 private:
  std::optional<Refusal> objection(const http::Request& request,
                                   const protocol::Address& client) const;
  void release(const protocol::Ip& network);

  const Options& options_;
  std::size_t max_connections_;
  mutable std::mutex mutex_;
  HandshakeBudget budget_;
  std::size_t connections_ = 0;
  std::map<protocol::Ip, std::size_t> by_network_;
};

/// With a sentence for the player.
http::Response response_to(Refusal refusal);
http::Response failure(int status, const std::string& why, const std::string& code = {});

}  // namespace seamless::server::web
