#include "net/runtime.hpp"

#include <deque>

#include <spdlog/spdlog.h>

#include "net/gate_thread.hpp"
#include "net/shard_thread.hpp"

namespace seamless::server {
namespace {

/// Below this, a shard that pauses for a few milliseconds starts to lose packets.
constexpr int comfortable_buffer_bytes = 2 << 20;

PortGroup bind_game_port(const NetworkOptions& network) try {
  return bind_port_group(network.bind, network.shards + 1,
                         network.steering ? Steering::by_connection_id : Steering::none);
} catch (const std::system_error& error) {
  fail_to_listen(error, "--bind");
}

void log_sockets(const PortGroup& port) {
  spdlog::info("UDP {}: {} shards, {} KiB of receive buffer each", to_string(port.address),
               port.sockets.size() - 1, port.receive_buffer_bytes / 1024);
  if (port.receive_buffer_bytes < comfortable_buffer_bytes) {
    spdlog::info("for thousands of players, raise net.core.rmem_max and wmem_max to 4194304");
  }
  if (!port.is_steered) spdlog::warn("packets are not steered, and so cross between threads");
}

}  // namespace

struct Runtime::Threads {
  Threads(const NetworkOptions& network, HostOptions host)
      : options(std::move(host)),
        port(bind_game_port(network)),
        own_relay(network.shards, 0),
        relay(network.relay != nullptr ? *network.relay : own_relay),
        gate(options, port, relay,
             [this](std::size_t shard, Order order) { shards[shard].post(std::move(order)); }) {
    for (std::size_t number = 0; number < network.shards; ++number) {
      shards.emplace_back(number, options, port, relay,
                          [this](Report report) { gate.post(std::move(report)); });
    }
  }

  const HostOptions options;
  PortGroup port;
  Relay own_relay;
  Relay& relay;
  GateThread gate;
  std::deque<ShardThread> shards;
};

Runtime::Runtime(const NetworkOptions& network, HostOptions options) {
  if (network.shards < 1 || network.shards > max_shards) {
    throw std::invalid_argument("a server has from 1 to 255 shards");
  }
  threads_ = std::make_unique<Threads>(network, std::move(options));
  log_sockets(threads_->port);
  if (network.prepare) threads_->gate.prepare(network.prepare);
  threads_->gate.start();
  for (ShardThread& shard : threads_->shards) shard.start();
}

Runtime::~Runtime() {
  threads_->gate.stop_admitting();
  for (ShardThread& shard : threads_->shards) shard.stop();
  // A server that ends of its own accord leaves nothing for the next to bring back.
  on_gate([](Gate& gate) {
    gate.directory().close_all();
    gate.moves().sweep(protocol::Time::max());
  });
  threads_->gate.stop();
}

protocol::Address Runtime::address() const { return threads_->port.address; }

ServerStats Runtime::stats() const {
  ServerStats stats = threads_->gate.stats();
  for (const ShardThread& shard : threads_->shards) {
    stats.counters += stats.shards.emplace_back(shard.stats()).counters;
  }
  return stats;
}

std::vector<RoomSummary> Runtime::rooms() const {
  return threads_->gate.call([](Gate& gate) { return gate.directory().rooms(); });
}

std::vector<PlayerSummary> Runtime::players() const {
  return threads_->gate.call([](Gate& gate) { return gate.directory().players(); });
}

std::optional<RoomDetail> Runtime::room(const RoomKey& key) const {
  const auto place =
      threads_->gate.call([key](Gate& gate) { return gate.directory().locate(key); });
  if (!place) return std::nullopt;
  auto detail = threads_->shards[place->summary.shard].detail(place->room);
  if (detail) detail->summary = place->summary;
  return detail;
}

Outcome<RoomSummary> Runtime::create_room(const RoomWish& wish) {
  return threads_->gate.call([wish](Gate& gate) {
    return gate.directory().create_room(wish, std::chrono::steady_clock::now());
  });
}

std::optional<RoomSummary> Runtime::close_room(const RoomKey& key) {
  return threads_->gate.call([key](Gate& gate) { return gate.directory().close_room(key); });
}

std::optional<PlayerSummary> Runtime::kick(PlayerSerial serial) {
  return threads_->gate.call([serial](Gate& gate) { return gate.directory().kick(serial); });
}

bool Runtime::kick(const std::string& room, sim::PlayerId player) {
  return threads_->gate.call(
      [room, player](Gate& gate) { return gate.directory().kick(room, player); });
}

void Runtime::on_gate(const std::function<void(Gate&)>& job) { threads_->gate.run(job); }

void Runtime::renew_game(SharedGame game, Renewal renewal) {
  threads_->gate.call([game = std::move(game), renewal](Gate& gate) {
    gate.directory().renew_game(game, renewal);
  });
}

void Runtime::set_keys(protocol::KeyRing keys) {
  threads_->gate.call([keys = std::move(keys)](Gate& gate) { gate.tickets().set_keys(keys); });
}

void Runtime::set_advertised_address(std::string address) {
  threads_->gate.call([address = std::move(address)](Gate& gate) {
    gate.tickets().set_advertised_address(address);
  });
}

void Runtime::drain(protocol::Duration timeout) {
  threads_->gate.call([this, timeout](Gate& gate) {
    gate.directory().drain(std::chrono::steady_clock::now() + timeout);
    threads_->gate.publish();
  });
}

}  // namespace seamless::server
