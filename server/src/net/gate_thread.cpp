#include "net/gate_thread.hpp"

#include <ctime>

#include "net/priority.hpp"

namespace seamless::server {
namespace {

using namespace std::chrono_literals;

constexpr auto sweep_interval = 100ms;
/// Under load it naps between batches, rather than be woken for each datagram.
constexpr auto nap = 2ms;

Gate::Moment moment() {
  return {std::chrono::steady_clock::now(), static_cast<std::uint64_t>(std::time(nullptr))};
}

}  // namespace

GateThread::GateThread(const HostOptions& options, PortGroup& port, Relay& relay, PostOrder post)
    : has_queued_arrivals_(!port.is_steered || !relay.to_web.empty()),
      port_(port, relay, 0),
      gate_(options, port.sockets.size() - 1, port_, std::move(post)) {
  publish();
}

void GateThread::start() {
  worker_.post(give_way_to_ticks);
  worker_.start("gate", [this] { return work(); });
}

void GateThread::stop_admitting() {
  run([this](Gate&) { is_admitting_ = false; });
}

void GateThread::prepare(const std::function<void(Gate&)>& job) {
  job(gate_);
  publish();
}

void GateThread::run(const std::function<void(Gate&)>& job) {
  const auto task = std::make_shared<std::packaged_task<void()>>([&] { job(gate_); });
  std::future<void> done = task->get_future();
  worker_.post([task] { (*task)(); });
  done.get();
}

void GateThread::post(Report report) {
  worker_.post([this, report = std::move(report)] {
    gate_.handle(report, std::chrono::steady_clock::now());
  });
}

Worker::Wake GateThread::work() {
  const Gate::Moment now = moment();
  bool is_busy = false;
  port_.read([](protocol::ByteView) {},
             [&](protocol::ByteView datagram, const Route& route) {
               is_busy = true;
               if (is_admitting_) gate_.receive(datagram, route, now);
             });
  port_.flush();
  if (now.time >= sweep_at_) {
    sweep_at_ = now.time + sweep_interval;
    gate_.sweep(now);
    publish();
  }
  if (is_busy || has_queued_arrivals_) return {now.time + nap};
  return {sweep_at_, port_.descriptor()};
}

void GateThread::publish() {
  const Directory& directory = gate_.directory();
  ServerStats stats{.counters = gate_.counters(),
                    .rooms = directory.room_count(),
                    .draining = directory.is_draining(),
                    .full = directory.is_full(),
                    .gate_reported_at = std::chrono::steady_clock::now(),
                    .room_failures = directory.failures(),
                    .journal_bytes = gate_.directory().journals().bytes()};
  port_.add_to(stats.counters);
  stats_.set(stats);
}

}  // namespace seamless::server
