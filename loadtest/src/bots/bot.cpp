#include "bots/bot.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bots/wander.hpp"

namespace seamless::loadtest {
namespace {

using namespace std::chrono_literals;
using client::Connection;
using protocol::Duration;
using protocol::Time;
using protocol::to_seconds;

/// A predicting bot reconciles as often as a game that draws 60 frames a second.
constexpr Duration frame_interval = 16'667us;
constexpr Duration longest_send_interval = 100ms;
constexpr Duration longest_sleep = 50ms;

std::variant<Connection, client::Game> make_client(client::GameOptions options, bool predicts,
                                                   Time now) {
  if (predicts) return client::Game(std::move(options), now);
  return Connection(std::move(options.connection), now);
}

}  // namespace

Bot::Bot(client::GameOptions options, bool predicts, Link link,
         std::unique_ptr<Behaviour> behaviour, Duration max_gap, Time now)
    : latency_(longest_send_interval),
      silence_(max_gap),
      client_(make_client(std::move(options), predicts, now)),
      link_(std::move(link)),
      behaviour_(std::move(behaviour)),
      created_at_(now),
      woke_at_(now),
      sent_at_(now),
      send_due_(now) {}

std::optional<Time> Bot::wake(Time now, Tally& tally, Junk* junk) {
  if (presence_ != Presence::gone) {
    std::visit([&](auto& client) { read(client, now, tally); }, client_);
  }
  if (presence_ != Presence::gone && intent_ == Intent::vanish) {
    ++tally.vanished;
    go(now, tally);
  }
  if (presence_ != Presence::gone) {
    if (intent_ == Intent::leave) connection().leave();
    std::visit([&](auto& client) { play(client, now, tally, junk); }, client_);
    account(now, tally);
    note_presence(now, tally);
  }
  link_.flush(now);
  const Time next = std::min(link_.next_flush(), next_wake(now));
  return next == Time::max() ? std::nullopt : std::optional(next);
}

Connection& Bot::connection() {
  auto* game = std::get_if<client::Game>(&client_);
  return game != nullptr ? game->connection() : std::get<Connection>(client_);
}

namespace {

std::optional<protocol::Message> next_message(Connection& connection) {
  return connection.next_message();
}

std::optional<protocol::Message> next_message(client::Game& game) {
  std::optional<client::GameNotice> notice = game.next_notice();
  while (notice && notice->taken_back) notice = game.next_notice();
  return notice ? std::optional(std::move(notice->message)) : std::nullopt;
}

}  // namespace

template <typename Client>
void Bot::read(Client& client, Time now, Tally& tally) {
  link_.receive(now, [this, &tally](protocol::ByteView datagram, Time arrival) {
    const client::Snapshot* snapshot = std::get<Client>(client_).receive(datagram, arrival);
    if (snapshot != nullptr) observe(*snapshot, arrival, tally);
  });
  if (const auto destination = connection().take_destination()) link_.move_to(*destination, now);
  if (connection().state() == Connection::State::interrupted) link_.try_another_way(now);
  if constexpr (std::is_same_v<Client, client::Game>) {
    if (const std::optional<float> metres = client.reconcile()) tally.correction_m.add(*metres);
  }
  while (const std::optional<protocol::Message> message = next_message(client)) {
    if (const auto* stage = std::get_if<protocol::Stage>(&*message)) {
      jump_speed_ = stage->settings.player.jump_speed;
      silence_.set_snapshot_rate(stage->settings.snapshot_rate);
    }
    if (const auto* welcome = std::get_if<protocol::Welcome>(&*message);
        welcome != nullptr && on_welcome) {
      kept_ = std::exchange(on_welcome, nullptr)(*welcome, tally);
    }
    behaviour_->hear(*message, tally);
  }
}

template <typename Client>
void Bot::play(Client& client, Time now, Tally& tally, Junk* junk) {
  behaviour_->prepare(connection(), now);
  const sim::Tick earlier_input = newest_input_;
  while (const auto tick = client.advance(now, behaviour_->buttons(newest_input_ + 1))) {
    newest_input_ = *tick;
  }
  protocol::Datagram datagram;
  bool has_sent_input = false;
  while (client.poll(now, datagram)) {
    has_sent_input |= datagram.data[0] == protocol::payload_kinds.front();
    link_.send(datagram.bytes(), now);
    if (junk != nullptr) junk->overhear(datagram.bytes(), presence_ == Presence::joining);
    ++tally.packets_up;
    sent_at_ = now;
  }
  if (newest_input_ != earlier_input) {
    const Time due = std::min(send_due_, now);
    tally.send_lag_s.add(to_seconds(now - due));
    if (has_sent_input) latency_.sent(newest_input_, due, now);
  }
  send_due_ = std::max(connection().next_send(), now);
}

void Bot::observe(const client::Snapshot& snapshot, Time arrival, Tally& tally) {
  silence_.hear(arrival, tally);
  latency_.seen(snapshot, arrival, tally.latency_s);
  const protocol::Entity* entity = snapshot.frame.find(connection().player());
  if (entity == nullptr) return;
  const sim::Body self = protocol::dequantise(*entity);
  ++tally.sightings;
  tally.speed_sum_m_s += std::abs(self.velocity.x);
  // Judged by what the server did with the body, not by what was pressed.
  if (self.velocity.y > std::max(rise_speed_, 0.0F) + jump_speed_ / 3) ++tally.jumps;
  rise_speed_ = self.velocity.y;
  behaviour_->see(snapshot, self);
}

void Bot::account(Time now, Tally& tally) {
  using Stats = client::ConnectionStats;
  const Stats stats = connection().stats();
  const auto since = [&](std::uint64_t Stats::*counter) {
    return static_cast<std::int64_t>(stats.*counter - counted_.*counter);
  };
  tally.bytes_up += since(&Stats::bytes_sent);
  tally.bytes_down += since(&Stats::bytes_received);
  tally.packets_down += since(&Stats::packets_received);
  tally.input_changes += since(&Stats::input_changes);
  tally.snapshots += since(&Stats::snapshots);
  tally.decode_errors += since(&Stats::decode_errors);
  silence_.account(now,
                   {.packets_lost = since(&Stats::packets_lost),
                    .inputs = since(&Stats::inputs),
                    .inputs_missed = since(&Stats::inputs_missed)},
                   tally);
  counted_ = stats;
  if (presence_ != Presence::joining) tally.bot_seconds += to_seconds(now - woke_at_);
  woke_at_ = now;
}

void Bot::note_presence(Time now, Tally& tally) {
  const Connection::State state = connection().state();
  if (state == Connection::State::connecting) return;
  const bool was_joining = presence_ == Presence::joining;
  if (state == Connection::State::closed) {
    ReasonCounts& counts = was_joining ? tally.refusals : tally.disconnects;
    if (intent_ == Intent::stay) ++counts[static_cast<std::size_t>(connection().close_reason())];
    return go(now, tally);
  }
  if (was_joining) {
    ++tally.joins;
    silence_.begin(now);
    tally.join_s.add(to_seconds(now - created_at_));
  }
  const bool is_answered = state == Connection::State::connected && !silence_.is_silent(now);
  presence_ = is_answered ? Presence::playing : Presence::unanswered;
}

void Bot::go(Time now, Tally& tally) {
  presence_ = Presence::gone;
  kept_.reset();
  if (!silence_.is_silent(now)) return;
  latency_.give_up(now, tally.latency_s);
  // The session was lost before the bot chose to go, though its timeout had yet to say so.
  if (intent_ != Intent::stay) {
    ++tally.disconnects[static_cast<std::size_t>(protocol::Reason::timed_out)];
  }
}

Time Bot::next_wake(Time now) {
  if (presence_ == Presence::gone) return Time::max();
  Duration sleep = std::holds_alternative<client::Game>(client_) ? frame_interval : longest_sleep;
  // A handshake's answer is looked for often at first, and then less and less.
  if (presence_ == Presence::joining || connection().is_shaking_hands()) {
    sleep = std::clamp<Duration>((now - sent_at_) / 4, 2ms, longest_sleep);
  }
  return std::min(send_due_, now + sleep);
}

}  // namespace seamless::loadtest
