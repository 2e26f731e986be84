#include <algorithm>
#include <cmath>
#include <exception>
#include <stdexcept>
#include <utility>

#include <seamless/client/internal/game.hpp>
#include <seamless/client/internal/move_watcher.hpp>

#include "drawing/composer.hpp"
#include "prediction/event_ledger.hpp"
#include "prediction/input_log.hpp"
#include "prediction/predictor.hpp"
#include "sim/core/input.hpp"

namespace seamless::client {

void UnreadNotices::push(GameNotice notice) {
  constexpr std::size_t max_unread = 1024;
  if (notices_.size() == max_unread) notices_.pop_front();
  notices_.push_back(std::move(notice));
}

std::optional<GameNotice> UnreadNotices::pop() {
  if (notices_.empty()) return std::nullopt;
  std::optional<GameNotice> notice = std::move(notices_.front());
  notices_.pop_front();
  return notice;
}

class Game::Parts {
 public:
  static constexpr sim::Tick max_fields_lag_s = 10;

  Parts(GameOptions options, protocol::Time now)
      : connection(std::move(options.connection), now),
        levels_(options.levels ? std::move(options.levels) : std::make_shared<LevelCache>()) {}

  /// The level and the bodies are the server's word. If the simulation refuses them, the game ends
  /// with a reason, and no exception reaches the frame loop.
  void guarded(auto&& work) {
    try {
      work();
    } catch (const std::exception& problem) {
      failure =
          std::string("The server sent something that this game cannot play: ") + problem.what();
      predictor.reset();
      level.reset();
      arrived_level_.reset();
      connection.leave();
    }
  }

  void take_messages() {
    while (auto message = connection.next_message()) {
      if (auto* sent = std::get_if<protocol::AbilityScripts>(&*message)) {
        take_abilities(std::move(sent->scripts));
        continue;
      }
      if (std::holds_alternative<protocol::Welcome>(*message)) begin_session();
      room.apply(*message);
      if (const auto* stage = std::get_if<protocol::Stage>(&*message)) begin_stage(*stage);
      if (std::holds_alternative<sim::PlayerTuned>(*message) ||
          std::holds_alternative<sim::PlayerLeft>(*message)) {
        retune();
      }
      if (!is_known(*message)) unread.push({std::move(*message)});
    }
    if (const auto bytes = connection.take_level()) arrived_level_ = levels_->add(*bytes);
    start_if_complete();
  }

  /// A snapshot that overtook its stage's message, or its level, is of no use: more will come.
  void take_snapshot(const Snapshot& snapshot, protocol::Time now) {
    if (!level || snapshot.stage != room.stage->number) return;
    newest = snapshot;
    fields.follow(connection.fields());
    reconciled = false;
    if (composer) composer->on_snapshot(snapshot, now);
  }

  /// While fields are behind, a coin that was taken may be predicted again, which is no news.
  void note_confirmation() {
    ledger.expect(newest->own_events);
    const sim::Tick tick = newest->frame.tick;
    const sim::Tick longest_lag =
        newest->fields_complete ? 0 : max_fields_lag_s * settings.tick_rate;
    fields_tick = std::max(fields_tick, tick - std::min(tick, longest_lag));
  }

  void predict() {
    if (!predictor) return;
    own_moves_.clear();
    predictor->advance(inputs, own_moves_);
    for (const sim::Event& event : own_moves_) unread.push({event});
    ledger.follow(predictor->foreseen_events(), fields_tick, words_);
    keep_words();
  }

  /// With only what this game uses, and with how far before its tick other things were last drawn.
  sim::PlayerInput completed(sim::PlayerInput input) const {
    const auto tick = static_cast<double>(inputs.newest() + 1);
    const double lag = composer ? std::round(tick - picture.past_tick) : 0;
    input.view_lag = static_cast<std::uint8_t>(std::clamp(lag, 0.0, 255.0));
    return sim::allowed(input, settings.input);
  }

  sim::StateView confirmed_view() const { return {*level, *classes, fields, settings.tick_rate}; }

  void notice_moves() {
    moves_.watch(picture.bodies, static_cast<sim::Tick>(std::max(picture.past_tick, 0.0)),
                 [this](const sim::Event& event) {
                   if (event.body != connection.player()) unread.push({event});
                 });
  }

  std::optional<Present> present(protocol::Time now) {
    if (!predictor || predictor->player() == nullptr) return std::nullopt;
    const auto tick = static_cast<double>(predictor->tick());
    const double share = std::clamp(connection.input_clock(now) - tick, 0.0, 1.0);
    return Present{.player = connection.player(),
                   .players_collide = settings.player.collide,
                   .has_abilities = abilities.has_value(),
                   .tick = tick + share,
                   .share = static_cast<float>(share),
                   .before = predictor->bodies(),
                   .after = predictor->preview(completed(next_input()))};
  }

  sim::PlayerInput next_input() const {
    sim::PlayerInput input = held;
    input.buttons |= pressed;
    return input;
  }

  Connection connection;
  RoomState room;
  UnreadNotices unread;
  std::string failure;

  EventLedger ledger;
  /// The prediction starts from fields that are at least this new.
  sim::Tick fields_tick = 0;
  InputLog inputs;
  /// The input of the last frame, and the buttons that went down since the last tick.
  sim::PlayerInput held;
  std::uint16_t pressed = 0;

  // These last for one stage.
  sim::SharedLevel level;
  sim::SharedClasses classes;
  sim::Settings settings;
  /// As of `newest`.
  sim::FieldTable fields;
  std::optional<Snapshot> newest;
  bool reconciled = true;
  std::optional<OwnAbilities> abilities;
  std::optional<Predictor> predictor;
  /// Made by the first picture.
  std::optional<Composer> composer;
  Picture picture;

 private:
  /// A server that has restarted goes on from an earlier tick, and counts events from zero.
  void begin_session() {
    ledger = {};
    inputs = {};
    fields_tick = 0;
  }

  void begin_stage(const protocol::Stage& stage) {
    level.reset();
    settings = stage.settings;
    newest.reset();
    reconciled = true;
    predictor.reset();
    composer.reset();
    fields = {};
    ledger.settle(words_);
    keep_words();
    moves_ = {};
    abilities.reset();
    arrived_level_ = levels_->find(stage.level_hash);
    if (!arrived_level_) connection.request_level();
    if (needs_abilities() && !load_abilities()) connection.request_abilities(stage.number);
  }

  bool needs_abilities() const {
    return room.stage && room.stage->abilities_hash && connection.player() != sim::no_body &&
           !abilities;
  }

  bool load_abilities() {
    if (auto scripts = levels_->find_abilities(*room.stage->abilities_hash))
      abilities.emplace(std::move(scripts));
    return abilities.has_value();
  }

  void take_abilities(sim::Scripts scripts) {
    if (!needs_abilities() || sim::hash_scripts(scripts) != room.stage->abilities_hash) {
      throw std::runtime_error("its abilities are not those that it announced");
    }
    levels_->add_abilities(std::move(scripts));
    load_abilities();
  }

  void start_if_complete() {
    if (!arrived_level_ || needs_abilities()) return;
    level = std::exchange(arrived_level_, nullptr);
    classes = sim::classes_on(*level, room.stage->classes);
    if (connection.player() == sim::no_body) return;
    predictor.emplace(level, room.stage->settings, connection.player(), classes,
                      abilities ? &*abilities : nullptr);
    retune();
  }

  void retune() {
    if (!room.stage) return;
    const auto own = room.tuned.find(connection.player());
    settings.player = own != room.tuned.end() ? own->second : room.stage->settings.player;
    if (predictor) predictor->tune(room.tuned);
  }

  bool is_known(const protocol::Message& message) {
    const auto* event = std::get_if<sim::Event>(&message);
    return event != nullptr && event->body != sim::no_body && event->body == connection.player() &&
           !ledger.is_news(*event);
  }

  void keep_words() {
    for (const EventLedger::Word& word : words_) unread.push({word.event, word.taken_back});
    words_.clear();
  }

  std::shared_ptr<LevelCache> levels_;
  /// While it waits for the abilities.
  sim::SharedLevel arrived_level_;
  MoveWatcher moves_;
  // Kept for their capacity.
  std::vector<sim::Event> own_moves_;
  std::vector<EventLedger::Word> words_;
};

Game::Game(GameOptions options, protocol::Time now)
    : parts_(std::make_unique<Parts>(std::move(options), now)) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

const Snapshot* Game::receive(protocol::ByteView datagram, protocol::Time now) {
  const Snapshot* snapshot = parts_->connection.receive(datagram, now);
  parts_->guarded([&] {
    parts_->take_messages();
    if (snapshot != nullptr) parts_->take_snapshot(*snapshot, now);
  });
  return snapshot;
}

void Game::update(protocol::Time now, const sim::PlayerInput& input) {
  parts_->pressed |= input.buttons & ~parts_->held.buttons;
  parts_->held = input;
  reconcile();
  while (advance(now, parts_->next_input())) parts_->pressed = 0;
}

std::optional<float> Game::reconcile() {
  Parts& parts = *parts_;
  if (parts.abilities) parts.abilities->begin_frame();
  if (std::exchange(parts.reconciled, true) || !parts.predictor) return std::nullopt;
  std::optional<float> correction_m;
  parts.guarded([&] {
    correction_m = parts.predictor->reconcile(*parts.newest, parts.fields, parts.inputs);
    parts.note_confirmation();
    if (parts.composer) parts.composer->smooth(parts.predictor->corrections());
    parts.predict();
  });
  return correction_m;
}

std::optional<sim::Tick> Game::advance(protocol::Time now, const sim::PlayerInput& input) {
  const sim::PlayerInput sent = parts_->completed(input);
  const std::optional<sim::Tick> tick = parts_->connection.advance(now, sent);
  if (tick) {
    parts_->inputs.record(*tick, sent);
    parts_->guarded([&] { parts_->predict(); });
  }
  return tick;
}

bool Game::poll(protocol::Time now, protocol::Datagram& datagram) {
  return parts_->connection.poll(now, datagram);
}

std::optional<GameNotice> Game::next_notice() { return parts_->unread.pop(); }

const Picture& Game::picture(protocol::Time now) {
  Parts& parts = *parts_;
  parts.picture.bodies.clear();
  if (!ready()) return parts.picture;
  if (!parts.composer) {
    parts.composer.emplace(parts.level, parts.settings.tick_rate, parts.classes);
    parts.composer->on_snapshot(*parts.newest, now);
  }
  parts.guarded([&] { parts.composer->compose(now, parts.present(now), parts.picture); });
  parts.notice_moves();
  return parts.picture;
}

bool Game::ready() const { return parts_->level && parts_->newest; }

const sim::Thing* Game::predicted() const {
  return parts_->predictor ? parts_->predictor->player() : nullptr;
}

sim::Tick Game::tick() const {
  return predicted() != nullptr ? parts_->predictor->tick() : parts_->inputs.newest();
}

std::optional<sim::Body> Game::confirmed() const {
  const protocol::Entity* own =
      parts_->newest ? parts_->newest->frame.find(parts_->connection.player()) : nullptr;
  return own != nullptr ? std::optional(protocol::dequantise(*own)) : std::nullopt;
}

std::optional<sim::StateView> Game::view() const {
  if (!parts_->level) return std::nullopt;
  return predicted() != nullptr ? parts_->predictor->view() : parts_->confirmed_view();
}

sim::Tick Game::view_tick() const {
  if (predicted() != nullptr) return parts_->predictor->tick();
  if (parts_->composer) return static_cast<sim::Tick>(std::max(parts_->picture.tick, 0.0));
  return parts_->newest ? parts_->newest->frame.tick : 0;
}

const sim::SharedLevel& Game::level() const { return parts_->level; }
const sim::Settings& Game::settings() const { return parts_->settings; }
const RoomState& Game::room() const { return parts_->room; }

std::string_view Game::abilities_failure() const {
  return parts_->abilities ? parts_->abilities->failure() : std::string_view();
}

protocol::Reason Game::close_reason() const {
  return parts_->failure.empty() ? parts_->connection.close_reason()
                                 : protocol::Reason::protocol_error;
}

const std::string& Game::error() const {
  return parts_->failure.empty() ? parts_->connection.close_text() : parts_->failure;
}

Connection& Game::connection() { return parts_->connection; }
const Connection& Game::connection() const { return parts_->connection; }

}  // namespace seamless::client
