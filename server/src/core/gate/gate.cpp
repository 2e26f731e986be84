#include "core/gate/gate.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <spdlog/spdlog.h>

#include "core/gate/join.hpp"

namespace seamless::server {
namespace {

using namespace protocol;

constexpr std::chrono::seconds handshake_lifetime(15);

void overrule(std::string& wish, const std::string& claim) {
  if (!claim.empty()) wish = claim;
}

}  // namespace

Gate::Gate(const HostOptions& options, std::size_t shards, Outbox& outbox, PostOrder post)
    : outbox_(outbox),
      budget_(options.limits.handshakes_per_s, options.limits.handshakes_per_address_s),
      tickets_(options.keys, options.advertised_address, options.journal_store),
      directory_(options, shards, std::move(post)) {}

void Gate::receive(ByteView datagram, const Route& route, Moment now) {
  if (const auto id = sealed_connection_id(datagram)) return on_join(*id, datagram, route, now);
  const auto packet = decode_handshake(datagram);
  if (!packet || !std::holds_alternative<Hello>(*packet)) return counters_.count(Drop::malformed);
  on_hello(std::get<Hello>(*packet), route, now);
}

void Gate::handle(const Report& report, Time now) {
  if (const auto* frozen = std::get_if<Frozen>(&report)) return moves_.note(*frozen);
  directory_.handle(report, now);
}

void Gate::on_hello(const Hello& hello, const Route& route, Moment now) {
  if (!is_served(hello.version)) {
    return answer(Reject{hello.echo(), Reason::wrong_version}, route, now);
  }
  if (const auto known = by_hello_.find({route.remote, hello.echo()}); known != by_hello_.end()) {
    return answer(handshakes_.at(known->second).response, route, now);
  }
  const std::optional<Pass::Id> pass_id = Pass::id_in(hello.ticket);
  const std::optional<Pass> pass = pass_id ? find_pass(*pass_id) : std::nullopt;
  // A player in mid-match waits for this. Its Join will prove the address, and the budgets need
  // not bound what the number of members does.
  if (pass && take_expectation(*pass_id)) {
    return exchange_keys(hello, {pass->secret()}, pass, route, now);
  }
  // A connection has proven its address already.
  if (route.transport == Transport::udp &&
      !cookies_.accepts(hello.cookie, route.remote, now.time)) {
    return answer(Retry{hello.echo(), cookies_.issue(route.remote, now.time)}, route, now);
  }
  if (!budget_.spend_for(route.remote, now.time)) return counters_.count(Drop::handshake_budget);

  std::variant<OpenedTicket, Reason> ticket = Reason::seat_gone;
  if (pass) ticket = OpenedTicket{pass->secret()};
  if (!pass_id) ticket = tickets_.open(hello.ticket, route.local, now.unix_s);
  if (const auto* reason = std::get_if<Reason>(&ticket)) {
    return answer(Reject{hello.echo(), *reason}, route, now);
  }
  if (!budget_.spend_on_key_exchange(now.time)) return counters_.count(Drop::handshake_budget);
  exchange_keys(hello, std::get<OpenedTicket>(std::move(ticket)), pass, route, now);
}

std::optional<Pass> Gate::find_pass(const Pass::Id& id) {
  if (const Directory::PassPlace* place = directory_.find(id)) return place->pass;
  if (const Moves::Forwarding* forwarding = moves_.forwarding(id)) return forwarding->pass;
  return std::nullopt;
}

bool Gate::take_expectation(const Pass::Id& id) {
  const Directory::PassPlace* place = directory_.find(id);
  if (place == nullptr) return false;
  std::vector<Member>& members = directory_.find(place->room)->members;
  const auto member = std::ranges::find(members, place->pass, &Member::pass);
  return member != members.end() && std::exchange(member->is_expected, false);
}

void Gate::exchange_keys(const Hello& hello, OpenedTicket ticket, const std::optional<Pass>& pass,
                         const Route& route, Moment now) {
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
                     pass,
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
    const std::optional<Payload> verdict = judge(handshake, std::get<Join>(*payload), now);
    if (!verdict) return;
    Datagram sealed;
    channel.seal(*verdict, sealed);
    handshake.answer.assign(sealed.bytes().begin(), sealed.bytes().end());
  } else if (!budget_.spend_on_answer(now.time)) {
    return counters_.count(Drop::handshake_budget);
  }
  // The client may have moved since its Hello, but the new address has yet to be proven.
  const bool is_safe = handshake.answer.size() <= datagram.size();
  outbox_.send(is_safe ? route : handshake.route, handshake.answer);
}

std::optional<Payload> Gate::judge(const Handshake& handshake, Join join, Moment now) {
  const Claims& claims = handshake.ticket.claims;
  overrule(join.name, claims.name);
  overrule(join.room, claims.room);
  overrule(join.level, claims.level);
  overrule(join.game, claims.game);
  join.spectate |= claims.spectator_only;

  if (join.move != 0) moves_.confirm(join.move);
  const Moves::Forwarding* forwarding =
      handshake.pass ? moves_.forwarding(handshake.pass->id()) : moves_.forwarding(join.room);
  // A client may have come back with its key to another room, and a name may be in use again.
  const Directory::PassPlace* place =
      handshake.pass ? directory_.find(handshake.pass->id()) : nullptr;
  const RoomEntry* here = place != nullptr ? directory_.find(place->room)
                                           : directory_.find(handshake.pass ? "" : join.room);
  if (here != nullptr && here->custody != Custody::offered) forwarding = nullptr;
  if (forwarding != nullptr && handshake.version == protocol_version) return forwarding->moved;

  const auto spent =
      forwarding != nullptr ? Reason::room_closed : tickets_.spent(handshake.ticket, now.unix_s);
  const Outcome<Accept> verdict =
      spent ? Leave{*spent}
            : join_room(directory_,
                        {std::move(join), claims, handshake.pass, handshake.keys, handshake.route,
                         handshake.version},
                        now.time);
  if (std::holds_alternative<NotYet>(verdict)) return std::nullopt;
  if (const auto* refusal = std::get_if<Leave>(&verdict)) {
    ++counters_.refusals[static_cast<std::size_t>(refusal->reason)];
    spdlog::debug("refused {}: {}", to_string(handshake.route.remote), name(refusal->reason));
    return *refusal;
  }
  tickets_.use(handshake.ticket);
  ++counters_.joins;
  return std::get<Accept>(verdict);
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
  moves_.sweep(now.time);
}

std::size_t Gate::remembered() const {
  return handshakes_.size() + by_hello_.size() + budget_.addresses() + tickets_.remembered() +
         moves_.remembered();
}

}  // namespace seamless::server
