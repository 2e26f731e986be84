#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include <seamless/protocol/handshake.hpp>

#include "core/gate/cookie_jar.hpp"
#include "core/gate/directory.hpp"
#include "core/gate/handshake_budget.hpp"
#include "core/gate/moves.hpp"
#include "core/gate/ticket_check.hpp"

namespace seamless::server {

/// Takes a stranger from its first Hello to a seat. It has a thread to itself, so that no key
/// exchange ever runs between two ticks. Each step costs more than the one before, and is reached
/// only by passing that one: a cookie proves the address, a ticket the right to play, and a sealed
/// Join the keys.
class Gate {
 public:
  /// Tickets expire by the calendar, and all else by the steady clock.
  struct Moment {
    protocol::Time time;
    std::uint64_t unix_s = 0;
  };

  Gate(const HostOptions& options, std::size_t shards, Outbox& outbox, PostOrder post);

  void receive(protocol::ByteView datagram, const Route& route, Moment now);
  void handle(const Report& report, protocol::Time now);
  /// Forgets what has expired. Call it ten times a second.
  void sweep(Moment now);

  Directory& directory() { return directory_; }
  Moves& moves() { return moves_; }
  TicketCheck& tickets() { return tickets_; }
  Counters& counters() { return counters_; }
  /// How many things it holds on behalf of peers that have no seat.
  std::size_t remembered() const;

 private:
  /// Between the Response and the Join, and a while longer in case the answer is lost.
  struct Handshake {
    protocol::Time expires;
    Route route;
    protocol::Response response;
    protocol::SessionKeys keys;
    protocol::OpenedTicket ticket;
    /// If it showed that in place of a ticket.
    std::optional<protocol::Pass> pass;
    std::uint16_t version = 0;
    /// Sealed once and resent as it is, because its counter may not be used twice.
    protocol::Bytes answer;
  };

  void on_hello(const protocol::Hello& hello, const Route& route, Moment now);
  std::optional<protocol::Pass> find_pass(const protocol::Pass::Id& id);
  /// True only once for each member.
  bool take_expectation(const protocol::Pass::Id& id);
  void exchange_keys(const protocol::Hello& hello, protocol::OpenedTicket ticket,
                     const std::optional<protocol::Pass>& pass, const Route& route, Moment now);
  void on_join(protocol::ConnectionId id, protocol::ByteView datagram, const Route& route,
               Moment now);
  /// Nothing if it has to wait: the client then sends its Join again.
  std::optional<protocol::Payload> judge(const Handshake& handshake, protocol::Join join,
                                         Moment now);
  void answer(const protocol::HandshakePacket& packet, const Route& route, Moment now);

  Outbox& outbox_;
  CookieJar cookies_;
  HandshakeBudget budget_;
  TicketCheck tickets_;
  Directory directory_;
  Moves moves_{directory_};
  Counters counters_;
  /// Their number is bounded by the budget and their lifetime.
  std::map<protocol::ConnectionId, Handshake> handshakes_;
  std::map<std::pair<protocol::Address, protocol::Echo>, protocol::ConnectionId> by_hello_;
};

}  // namespace seamless::server
