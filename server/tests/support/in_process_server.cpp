#include "in_process_server.hpp"

#include <algorithm>

namespace seamless::testbed {

using namespace protocol;
using namespace server;

InProcessServer::InProcessServer(HostOptions options, std::size_t shards, Outbox& outbox, Time now)
    : options_(std::move(options)),
      gate_(options_, shards, outbox,
            [this](std::size_t shard, Order order) {
              orders_.emplace_back(shard, std::move(order));
            }),
      stats_(shards),
      busy_until_(shards),
      reviewed_at_(now) {
  for (std::size_t number = 0; number < shards; ++number) {
    shards_.emplace_back(
        number, options_, outbox, [this](Report report) { reports_.push_back(std::move(report)); },
        now);
  }
}

Gate::Moment InProcessServer::moment(Time now) {
  constexpr std::uint64_t unix_s_at_zero = 1'800'000'000;
  return {now, unix_s_at_zero + now.time_since_epoch() / std::chrono::seconds(1)};
}

void InProcessServer::receive(ByteView datagram, const Route& from, Time now) {
  const std::size_t number =
      datagram.size() > steering_byte_offset ? datagram[steering_byte_offset] : 0;
  if (number == 0 || number > shards_.size()) return gate_.receive(datagram, from, moment(now));
  shards_[number - 1].receive(datagram, from, now);
}

void InProcessServer::advance(Time now) {
  deliver_mail(now);
  for (std::size_t i = 0; i < shards_.size(); ++i) run_slots(i, now);
  constexpr std::chrono::milliseconds review_interval(100);
  if (now - reviewed_at_ < review_interval) return;
  cpu_time_ += from_seconds(pretended_load * to_seconds(now - std::exchange(reviewed_at_, now)));
  gate_.sweep(moment(now));
  for (std::size_t i = 0; i < shards_.size(); ++i) {
    const bool is_stuck = busy_until_[i] > now + review_interval;
    if (!is_stuck) stats_[i] = shards_[i].review(now, cpu_time_);
  }
}

void InProcessServer::run_slots(std::size_t number, Time now) {
  Shard& shard = shards_[number];
  Time& busy_until = busy_until_[number];
  // A shard that comes free before the testbed's next step goes straight on.
  while (busy_until < now + std::chrono::milliseconds(1) &&
         shard.next_deadline().value_or(Time::max()) <= now - pretended_lateness) {
    busy_until = std::max(busy_until, now);
    shard.run_slot([&] { return busy_until += std::exchange(spent_, {}); });
  }
}

void InProcessServer::deliver_mail(Time now) {
  for (; !reports_.empty(); reports_.pop_front()) gate_.handle(reports_.front(), now);
  for (; !orders_.empty(); orders_.pop_front()) {
    shards_[orders_.front().first].handle(orders_.front().second, now);
  }
}

std::optional<RoomDetail> InProcessServer::room(const std::string& name, Time now) {
  const auto place = directory().locate(name);
  return place ? shards_[place->summary.shard].detail(place->room, now) : std::nullopt;
}

Counters InProcessServer::counters() {
  Counters total = gate_.counters();
  for (Shard& shard : shards_) total += shard.counters();
  return total;
}

std::size_t InProcessServer::holdings() const {
  std::size_t total = gate_.remembered();
  for (const Shard& shard : shards_) total += shard.remembered();
  for (const ShardStats& stats : stats_) total += stats.rooms + stats.players + stats.spectators;
  return total;
}

}  // namespace seamless::testbed
