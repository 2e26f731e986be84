#include "testbed.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

namespace seamless::testbed {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

constexpr auto step_length = 1ms;

server::HostOptions host_options(ServerOptions options, sim::Playlist levels) {
  server::Games games = options.other_games;
  games.insert(games.begin(), game_of(options.mode, std::move(levels), options.settings));
  return {games,
          options.limits,
          options.keys,
          options.advertised_address,
          options.observers,
          std::move(options.record),
          options.seed,
          options.first_tick,
          options.first_counter,
          options.stored_level,
          options.keeps_journals,
          options.journal_store};
}

}  // namespace

server::SharedGame game_of(sim::Mode mode, sim::Playlist levels, sim::SettingChanges settings) {
  if (mode.name.empty()) mode = sim::built_in_modes().front();
  return std::make_shared<const server::Game>(
      server::Game{std::move(mode), std::move(levels), std::move(settings)});
}

const Address Testbed::server_address = *parse_address("192.0.2.1:7777");

Link::Link(Testbed& testbed, const Address& address)
    : server(Testbed::server_address), testbed_(testbed), address_(address) {}

void Link::send(ByteView datagram) {
  bytes_sent += datagram.size();
  if (testbed_.on_client_send) testbed_.on_client_send(address_, datagram);
  testbed_.launch(*this, false, datagram);
}

std::optional<Bytes> Link::receive() {
  if (inbox_.empty()) return std::nullopt;
  Bytes datagram = std::move(inbox_.front());
  inbox_.pop_front();
  return datagram;
}

void Link::move_to(const Address& address) {
  testbed_.by_address_.erase(address_);
  address_ = address;
  testbed_.by_address_[address_] = this;
}

TestClient::TestClient(Testbed& bed, Link& socket, client::ConnectionOptions options)
    : testbed(bed),
      link(socket),
      connection(std::move(options), bed.now()),
      now(bed.now()),
      framed_at_(bed.now()) {
  link.on_frame = [this] { frame(); };
}

void TestClient::frame() {
  const Duration elapsed = testbed.now() - std::exchange(framed_at_, testbed.now());
  now += from_seconds(to_seconds(elapsed) * (1 + clock_drift));

  while (const auto datagram = link.receive()) {
    const client::Snapshot* newer = connection.receive(*datagram, now);
    if (newer == nullptr) continue;
    snapshot = *newer;
    if (on_snapshot) on_snapshot(*newer);
  }
  if (const auto destination = connection.take_destination()) {
    link.server = parse_address(destination->server).value_or(link.server);
  }
  while (auto message = reads_messages ? connection.next_message() : std::nullopt) {
    messages.push_back(std::move(*message));
  }
  while (connection.advance(now, buttons)) {
  }
  for (Datagram datagram; connection.poll(now, datagram);) link.send(datagram.bytes());
}

sim::Body TestClient::body() const {
  const Entity* own = snapshot.value().frame.find(connection.player());
  if (own == nullptr) throw std::logic_error("the client has no body");
  return dequantise(*own);
}

Testbed::Testbed(ServerOptions options, sim::Playlist levels, std::size_t shards,
                 std::uint64_t seed)
    : random_(seed) {
  spdlog::set_level(spdlog::level::off);
  start_server(server_address, std::move(options), std::move(levels), shards);
}

InProcessServer& Testbed::start_server(const Address& address, ServerOptions options,
                                       sim::Playlist levels, std::size_t shards) {
  running_[address] = &processes_.emplace_back(
      *this, address, host_options(std::move(options), std::move(levels)), shards);
  return running_[address]->server;
}

Address Testbed::fresh_address() {
  const std::uint32_t number = ++addresses_used_;
  // Every other one is IPv6. None of them is ever given to a real socket.
  const bool is_v4 = number % 2 == 0;
  Address address = *parse_address(is_v4 ? "198.18.0.0:4000" : "[2001:db8::1]:4000");
  address.ip[is_v4 ? 14 : 6] = number >> 8U;
  address.ip[is_v4 ? 15 : 7] = number;
  return address;
}

Link& Testbed::add_link(const Faults& faults) {
  Link& link = add_link_at(fresh_address());
  link.faults = faults;
  return link;
}

Link& Testbed::add_link_at(const Address& address) {
  Link& link = links_.emplace_back(*this, address);
  link.next_frame_ = now_ + from_seconds(random_.between(0, to_seconds(link.frame_length)));
  by_address_[address] = &link;
  return link;
}

TestClient& Testbed::add_client(client::ConnectionOptions options, const Faults& faults) {
  return add_client_on(add_link(faults), std::move(options));
}

TestClient& Testbed::add_client_on(Link& link, client::ConnectionOptions options) {
  return clients_.emplace_back(*this, link, std::move(options));
}

TestClient& Testbed::join(client::ConnectionOptions options, const Faults& faults) {
  TestClient& client = add_client(std::move(options), faults);
  run_until([&] { return client.is_playing() || client.is_closed(); });
  return client;
}

void Testbed::Process::send(const server::Route& route, ByteView datagram) {
  if (testbed.on_server_send) testbed.on_server_send(route.remote, datagram);
  const auto found = testbed.by_address_.find(route.remote);
  if (found == testbed.by_address_.end() || found->second->server != address) return;
  testbed.launch(*found->second, true, datagram);
}

void Testbed::launch(Link& link, bool to_client, ByteView datagram) {
  const Faults& faults = link.faults;
  bool& in_burst = link.in_burst_[to_client ? 1 : 0];
  in_burst = random_.chance(in_burst && faults.bursts > 0 ? 7.0 / 8 : faults.bursts);
  if (faults.blackout || in_burst || random_.chance(faults.loss)) return;

  Time departure = now_;
  if (to_client && faults.bytes_per_s > 0) {
    if (link.queue_empty_at_ > now_ + 1s) return;
    departure = link.queue_empty_at_ =
        std::max(link.queue_empty_at_, now_) +
        from_seconds(static_cast<double>(datagram.size()) / faults.bytes_per_s);
  }
  do {
    Flight flight{link.address(), link.server, to_client, {datagram.begin(), datagram.end()}};
    if (!datagram.empty() && random_.chance(faults.corruption)) {
      flight.bytes[random_.below(datagram.size())] ^= 1U << random_.below(8);
    }
    const Duration jitter = from_seconds(random_.between(0, to_seconds(faults.jitter)));
    in_flight_.emplace(departure + faults.delay + jitter, std::move(flight));
  } while (random_.chance(faults.duplication));
}

void Testbed::step() {
  now_ += step_length;
  while (!in_flight_.empty() && in_flight_.begin()->first <= now_) {
    Flight flight = std::move(in_flight_.extract(in_flight_.begin()).mapped());
    if (!flight.to_client) {
      if (const auto process = running_.find(flight.server); process != running_.end()) {
        process->second->server.receive(flight.bytes, {flight.client, flight.server}, now_);
      }
    } else if (const auto found = by_address_.find(flight.client); found != by_address_.end()) {
      found->second->bytes_received += flight.bytes.size();
      found->second->inbox_.push_back(std::move(flight.bytes));
    }
  }
  for (const auto& [address, process] : running_) process->server.advance(now_);
  for (Link& link : links_) {
    if (link.next_frame_ > now_) continue;
    link.next_frame_ = std::max(link.next_frame_ + link.frame_length, now_);
    if (link.on_frame) link.on_frame();
  }
}

void Testbed::run_for(Duration duration) {
  run_until([] { return false; }, duration);
}

bool Testbed::run_until(const std::function<bool()>& condition, Duration limit) {
  for (const Time end = now_ + limit; !condition(); step()) {
    if (now_ >= end) return false;
  }
  return true;
}

sim::Level flat_level(const std::string& name, float width) {
  constexpr float height = 40;
  sim::Level level{.name = name, .size = {width, height}};
  for (const sim::Box& box : {sim::Box{{0, 0}, {width, 1}}, sim::Box{{0, 1}, {1, height}},
                              sim::Box{{width - 1, 1}, {width, height}}}) {
    level.terrain.push_back({sim::Polygon::of(box)});
  }
  for (int x = 2; static_cast<float>(x) < width - 2 && level.spawns.size() < 64; x += 2) {
    level.spawns.push_back({static_cast<float>(x), 1});
  }
  return level;
}

}  // namespace seamless::testbed
