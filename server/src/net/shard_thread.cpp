#include "net/shard_thread.hpp"

#include <ctime>
#include <thread>

#include "recovery/blame.hpp"

namespace seamless::server {
namespace {

using namespace std::chrono_literals;
using protocol::Time;

constexpr auto review_interval = 100ms;

Time steady_now() { return std::chrono::steady_clock::now(); }

protocol::Duration thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

ShardThread::ShardThread(std::size_t number, const HostOptions& options, PortGroup& port,
                         Relay& relay, PostReport report)
    : number_(number),
      is_steered_(port.is_steered),
      port_(port, relay, number + 1),
      shard_(number, options, port_, std::move(report), steady_now()),
      stats_({.reported_at = steady_now()}) {}

void ShardThread::start() {
  worker_.post(prepare_thread_for_blame);
  worker_.start("shard-" + std::to_string(number_), [this] { return work(); });
}

void ShardThread::stop() {
  worker_.post([this] {
    shard_.close_all(protocol::Reason::shutdown, steady_now());
    while (!port_.flush()) std::this_thread::yield();
  });
  worker_.stop();
}

void ShardThread::post(Order order) {
  worker_.post([this, order = std::move(order)] {
    const bool was_idle = !shard_.next_deadline();
    shard_.handle(order, steady_now());
    if (was_idle) worker_.wake();
  });
}

std::optional<RoomDetail> ShardThread::detail(RoomId room) {
  return worker_.call([this, room] { return shard_.detail(room, steady_now()); });
}

Worker::Wake ShardThread::work() {
  const Time now = steady_now();
  port_.read([&](protocol::ByteView datagram) { shard_.expect(datagram); },
             [&](protocol::ByteView datagram, const Route& route) {
               shard_.receive(datagram, route, now);
             });
  if (shard_.next_deadline().value_or(Time::max()) <= now) shard_.run_slot(steady_now);
  port_.flush();
  if (now >= review_at_) review(now);

  if (const auto deadline = shard_.next_deadline()) return {*deadline};
  // With no room there are no slots, but unsteered datagrams for others still come this way.
  return {review_at_, is_steered_ ? -1 : port_.descriptor()};
}

void ShardThread::review(Time now) {
  review_at_ = now + review_interval;
  ShardStats stats = shard_.review(now, thread_cpu_time());
  port_.add_to(stats.counters);
  stats_.set(stats);
}

}  // namespace seamless::server
