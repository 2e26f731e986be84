#include "core/gate/gate.hpp"

#include <algorithm>
#include <bit>

#include <spdlog/spdlog.h>

namespace seamless::server {
namespace {

using namespace protocol;

constexpr std::chrono::seconds handshake_lifetime(15);

void overrule(std::string& wish, const std::string& claim) {
  if (!claim.empty()) wish = claim;
}

}  // namespace

Gate::Gate(const HostOptions& options, std::size_t shards, Outbox& outbox, PostOrder post)
    : options_(options),
      outbox_(outbox),
      budget_(options.limits.handshakes_per_s, options.limits.handshakes_per_address_s),
      tickets_(options.keys, options.advertised_address),
      directory_(options, shards, std::move(post)) {}

void Gate::receive(ByteView datagram, const Route& route, Moment now) {
  if (const auto id = sealed_connection_id(datagram)) return on_join(*id, datagram, route, now);
  const auto packet = decode_handshake(datagram);
  if (!packet || !std::holds_alternative<Hello>(*packet)) return counters_.count(Drop::malformed);
  on_hello(std::get<Hello>(*packet), route, now);
}

void Gate::on_hello(const Hello& hello, const Route& route, Moment now) {
  if (!is_served(hello.version)) {
    return answer(Reject{hello.echo(), Reason::wrong_version}, route, now);
  }
  // A connection has proven its address already.
  if (route.transport == Transport::udp &&
      !cookies_.accepts(hello.cookie, route.remote, now.time)) {
    return answer(Retry{hello.echo(), cookies_.issue(route.remote, now.time)}, route, now);
  }
  if (const auto known = by_hello_.find({route.remote, hello.echo()}); known != by_hello_.end()) {
    return answer(handshakes_.at(known->second).response, route, now);
  }
  if (!budget_.spend_for(route.remote, now.time)) return counters_.count(Drop::handshake_budget);

  auto ticket = tickets_.open(hello.ticket, route.local, now.unix_s);
  if (const auto* reason = std::get_if<Reason>(&ticket)) {
    return answer(Reject{hello.echo(), *reason}, route, now);
  }
  exchange_keys(hello, std::get<OpenedTicket>(std::move(ticket)), route, now);
}

void Gate::exchange_keys(const Hello& hello, OpenedTicket ticket, const Route& route, Moment now) {
  if (!budget_.spend_on_key_exchange(now.time)) return counters_.count(Drop::handshake_budget);
  ConnectionId id = 0;
  do {
    id = random_bytes<ConnectionId>() << 8U;  // Steered to the gate.
  } while (handshakes_.contains(id));

  NoiseHandshake noise(NoiseHandshake::Side::responder, hello.prologue(), ticket.secret);
  const auto payload = std::bit_cast<std::array<std::uint8_t, sizeof id>>(id);
  const auto reply = noise.read(hello.noise) ? noise.write(payload) : std::nullopt;
  if (!reply) return counters_.count(Drop::unauthentic);

  Response response{.echo = hello.echo()};
  std::ranges::copy(*reply, response.noise.begin());
  handshakes_[id] = {now.time + handshake_lifetime,
                     route,
                     response,
                     noise.split(),
                     std::move(ticket),
                     hello.version};
  by_hello_[{route.remote, response.echo}] = id;
  ++counters_.handshakes;
  outbox_.send(route, encode_handshake(response).bytes());
}

void Gate::on_join(ConnectionId id, ByteView datagram, const Route& route, Moment now) {
  const auto found = handshakes_.find(id);
  if (found == handshakes_.end()) return counters_.count(Drop::unknown_connection);
  Handshake& handshake = found->second;

  SecureChannel channel(handshake.keys, id, 0);
  Plaintext plaintext;
  if (channel.open(datagram, plaintext) != SecureChannel::Verdict::newest) {
    return counters_.count(Drop::unauthentic);
  }
  if (handshake.answer.empty()) {
    const auto payload = decode_payload(plaintext);
    if (!payload || !std::holds_alternative<Join>(*payload)) {
      return counters_.count(Drop::malformed);
    }
    Datagram sealed;
    channel.seal(judge(handshake, std::get<Join>(*payload), now), sealed);
    handshake.answer.assign(sealed.bytes().begin(), sealed.bytes().end());
  } else if (!budget_.spend_on_answer(now.time)) {
    return counters_.count(Drop::handshake_budget);
  }
  // The client may have moved since its Hello, but the new address has yet to be proven.
  const bool is_safe = handshake.answer.size() <= datagram.size();
  outbox_.send(is_safe ? route : handshake.route, handshake.answer);
}

Payload Gate::judge(const Handshake& handshake, Join join, Moment now) {
  const Claims& claims = handshake.ticket.claims;
  overrule(join.name, claims.name);
  overrule(join.room, claims.room);
  overrule(join.level, claims.level);
  join.spectate |= claims.spectator_only;

  const auto spent = tickets_.spent(handshake.ticket, now.unix_s);
  const auto verdict = spent ? Leave{*spent}
                             : directory_.admit({std::move(join), claims.account, handshake.keys,
                                                 handshake.route, handshake.version});
  if (const auto* refusal = std::get_if<Leave>(&verdict)) {
    ++counters_.refusals[static_cast<std::size_t>(refusal->reason)];
    spdlog::debug("refused {}: {}", to_string(handshake.route.remote), name(refusal->reason));
    return *refusal;
  }
  tickets_.use(handshake.ticket);
  ++counters_.joins;
  return Accept{std::get<ConnectionId>(verdict), options_.first_counter};
}

void Gate::answer(const HandshakePacket& packet, const Route& route, Moment now) {
  if (!budget_.spend_on_answer(now.time)) return counters_.count(Drop::handshake_budget);
  if (const auto* reject = std::get_if<Reject>(&packet)) {
    ++counters_.refusals[static_cast<std::size_t>(reject->reason)];
  }
  outbox_.send(route, encode_handshake(packet).bytes());
}

void Gate::sweep(Moment now) {
  std::erase_if(handshakes_, [&](const auto& entry) {
    const Handshake& handshake = entry.second;
    if (now.time < handshake.expires) return false;
    by_hello_.erase({handshake.route.remote, handshake.response.echo});
    return true;
  });
  budget_.sweep(now.time);
  tickets_.sweep(now.unix_s);
  directory_.sweep(now.time);
}

std::size_t Gate::remembered() const {
  return handshakes_.size() + by_hello_.size() + budget_.addresses() + tickets_.remembered();
}

}  // namespace seamless::server
