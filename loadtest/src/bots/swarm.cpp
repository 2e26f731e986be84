#include "bots/swarm.hpp"

#include <algorithm>
#include <bit>
#include <ctime>
#include <utility>

#include <fmt/core.h>

#include <seamless/client/internal/udp_socket.hpp>

#include "bots/racer.hpp"
#include "bots/wander.hpp"

namespace seamless::loadtest {
namespace {

using namespace std::chrono_literals;
using protocol::Time;
using Clock = Time::clock;

/// Bots that fall due within this long share one wake-up.
constexpr auto shortest_rest = 1ms;
constexpr auto longest_rest = 5ms;
constexpr auto publish_interval = 20ms;
/// After a stall, no more than this long's joins are made up at once.
constexpr double join_burst_s = 0.05;

double thread_cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

protocol::Ticket ticket_for(const protocol::TicketKey& key, const std::string& server) {
  // An account takes over its own seat, so no two may be alike, even in other processes.
  const auto nonce = protocol::random_bytes<std::array<std::uint8_t, 8>>();
  const auto expiry = std::chrono::system_clock::now() + 2min;
  return protocol::mint_ticket(
      key,
      {.account = fmt::format("bot-{:016x}", std::bit_cast<std::uint64_t>(nonce)),
       .server = server,
       .expires_unix_s = static_cast<std::uint64_t>(std::chrono::system_clock::to_time_t(expiry))});
}

std::unique_ptr<Behaviour> make_behaviour(Commons& commons, std::uint64_t seed) {
  if (commons.plan.behaviour == "wander")
    return std::make_unique<Wander>(seed, commons.plan.extra_buttons);
  if (commons.plan.behaviour == "race") return std::make_unique<Racer>(commons.atlas, seed);
  return std::make_unique<Behaviour>();
}

}  // namespace

void Census::count(Bot::Presence presence, int change) {
  if (presence == Bot::Presence::joining) joining += change;
  if (presence == Bot::Presence::playing) playing += change;
  if (presence == Bot::Presence::unanswered) unanswered += change;
}

Census& Census::operator+=(const Census& other) {
  joining += other.joining;
  playing += other.playing;
  unanswered += other.unanswered;
  return *this;
}

Swarm::Swarm(Commons& commons, int index)
    : commons_(commons),
      plan_(commons.plan),
      index_(index),
      random_(sim::Random(plan_.seed).next() + index),
      profiled_at_(commons.start) {
  if (plan_.junk_per_s > 0) {
    junk_.emplace(plan_.server, plan_.junk_per_s / plan_.threads, random_.next(), commons.start);
  }
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void Swarm::collect(Tally& tally, Census& census) {
  const std::lock_guard lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
  tally += std::exchange(published_tally_, {});
  census += published_census_;
}

void Swarm::run(const std::stop_token& stop) {
  const auto guarded = [this](const auto& phase) {
    try {
      phase();
    } catch (const std::exception&) {
      const std::lock_guard lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
  };
  guarded([&] {
    for (Time publish_due = Clock::now(); !stop.stop_requested();) {
      const Time now = Clock::now();
      follow_profile(now);
      wake_due_bots(now);
      if (junk_) tally_.junk_sent += junk_->send_due(now);
      if (now >= publish_due) {
        publish();
        publish_due = now + publish_interval;
      }
      rest(now);
    }
  });
  for (const std::weak_ptr<Bot>& slot : slots_) {
    if (const auto bot = slot.lock()) bot->leave();
  }
  // A bot that throws loses its appointment, and the others still say goodbye.
  while (!appointments_.empty()) {
    const Time now = Clock::now();
    guarded([&] { wake_due_bots(now); });
    rest(now);
  }
  publish();
}

void Swarm::follow_profile(Time now) {
  const Profile& profile = plan_.profile;
  const double share_s = protocol::to_seconds(now - profiled_at_) / plan_.threads;
  profiled_at_ = now;
  joins_allowed_ = std::min(joins_allowed_ + profile.joins_per_s * share_s,
                            1 + profile.joins_per_s * join_burst_s / plan_.threads);
  churn_owed_ += profile.churn_per_s * share_s;

  const int everyone = profile.bots_at(protocol::to_seconds(now - commons_.start));
  const std::size_t wanted = (everyone + plan_.threads - 1 - index_) / plan_.threads;
  for (; slots_.size() > wanted; slots_.pop_back()) {
    if (const auto bot = slots_.back().lock()) bot->leave();
  }
  while (slots_.size() < wanted && joins_allowed_ >= 1) {
    const std::optional<LobbySeat> seat = next_seat(wanted - slots_.size());
    if (!seat) break;
    slots_.push_back(hatch(slots_.size(), *seat, now));
    joins_allowed_ -= 1;
  }
  while (churn_owed_ >= 1 && !slots_.empty()) {
    const std::optional<LobbySeat> seat = next_seat(static_cast<std::size_t>(churn_owed_));
    if (!seat) break;
    const std::size_t slot = random_.below(slots_.size());
    if (const auto bot = slots_[slot].lock()) {
      random_.chance(profile.vanish_share) ? bot->vanish() : bot->leave();
    }
    slots_[slot] = hatch(slot, *seat, now);
    churn_owed_ -= 1;
  }
}

std::optional<LobbySeat> Swarm::next_seat(std::size_t wanted) {
  return plan_.lobby ? lobby_.take(wanted) : LobbySeat{};
}

std::weak_ptr<Bot> Swarm::hatch(std::size_t slot, const LobbySeat& seat, Time now) {
  if (plan_.lobby && !seat.ticket) {
    ++tally_.refusals[static_cast<std::size_t>(seat.refusal)];
    return {};
  }
  const int number = static_cast<int>(slot) * plan_.threads + index_;
  client::GameOptions options{.levels = commons_.levels};
  options.connection.join = {.name = fmt::format("bot {}", number + 1),
                             .room = plan_.room,
                             .level = plan_.level,
                             .game = plan_.game};
  options.connection.connect_timeout = protocol::from_seconds(plan_.connect_timeout_s);
  options.connection.wakes_when_due = true;
  options.connection.ticket = seat.ticket;
  if (plan_.ticket_key) {
    options.connection.ticket = ticket_for(*plan_.ticket_key, plan_.advertised_address);
  }
  if (plan_.transport != "udp")
    options.connection.join.datagram_bytes = protocol::webtransport_datagram_bytes;
  Link link(std::bind_front(&Swarm::make_carrier, this), seat.server, plan_.faults, random_.next(),
            now);
  auto bot = std::make_shared<Bot>(std::move(options), number < plan_.predicting_bots,
                                   std::move(link), make_behaviour(commons_, random_.next()),
                                   protocol::from_seconds(plan_.max_gap_s), now);
  if (plan_.lobby) bot->on_welcome = std::bind_front(&SeatAudit::note, &commons_.audit, seat);
  census_.count(bot->presence(), +1);
  appointments_.push({now, bot});
  return bot;
}

std::unique_ptr<Carrier> Swarm::make_carrier(const protocol::Destination& to, Time now) {
  if (plan_.transport == "websocket")
    return websocket_carrier(web_details(to.web, now), websockets_);
  if (plan_.transport == "webtransport") return webtransport_carrier(web_details(to.web, now), now);
  return udp_carrier(to.server.empty() ? plan_.server : client::resolve(to.server).front(), now);
}

/// A server that has restarted has another certificate.
const WebDetails& Swarm::web_details(const std::string& url, Time now) {
  auto& [asked_at, details] = web_ports_.try_emplace(url, Time(), plan_.web).first->second;
  if (now - asked_at < 500ms) return details;
  asked_at = now;
  try {
    details = fetch_web_details(
        url.empty() ? plan_.web.port : http::parse_url(url).value_or(plan_.web.port),
        plan_.transport == "webtransport");
  } catch (const std::runtime_error&) {
    // It is down just now. The bots dial in vain, and ask again.
  }
  return details;
}

void Swarm::wake_due_bots(Time until) {
  if (plan_.transport == "websocket") websockets_.poll();
  while (!appointments_.empty() && appointments_.top().due <= until) {
    std::shared_ptr<Bot> bot = appointments_.top().bot;
    appointments_.pop();
    census_.count(bot->presence(), -1);
    const std::optional<Time> next = bot->wake(Clock::now(), tally_, junk_ ? &*junk_ : nullptr);
    census_.count(bot->presence(), +1);
    if (next) appointments_.push({*next, std::move(bot)});
  }
}

void Swarm::publish() {
  const double cpu_s = thread_cpu_seconds();
  tally_.cpu_seconds = cpu_s - std::exchange(cpu_published_s_, cpu_s);
  const std::lock_guard lock(mutex_);
  published_tally_ += std::exchange(tally_, {});
  published_census_ = census_;
}

void Swarm::rest(Time woke_at) const {
  const Time due = junk_ || appointments_.empty() ? woke_at + 1ms : appointments_.top().due;
  std::this_thread::sleep_until(
      std::clamp<Time>(due, woke_at + shortest_rest, woke_at + longest_rest));
}

}  // namespace seamless::loadtest
