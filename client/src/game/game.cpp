#include <algorithm>
#include <deque>
#include <exception>
#include <utility>

#include <seamless/client/internal/game.hpp>

#include "drawing/composer.hpp"
#include "prediction/input_log.hpp"
#include "prediction/predictor.hpp"

namespace seamless::client {

class Game::Parts {
 public:
  static constexpr std::size_t max_unread_messages = 1024;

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
      connection.leave();
    }
  }

  void take_messages() {
    while (auto message = connection.next_message()) {
      room.apply(*message);
      if (const auto* stage = std::get_if<protocol::Stage>(&*message)) begin_stage(*stage);
      if (std::holds_alternative<sim::PlayerTuned>(*message) ||
          std::holds_alternative<sim::PlayerLeft>(*message)) {
        retune();
      }
      keep(std::move(*message));
    }
    if (const auto bytes = connection.take_level()) use_level(levels_->add(*bytes));
  }

  /// A snapshot that overtook its stage's message, or its level, is of no use: more will come.
  void take_snapshot(const Snapshot& snapshot, protocol::Time now) {
    if (!level || snapshot.stage != room.stage->number) return;
    newest = snapshot;
    reconciled = false;
    if (composer) composer->on_snapshot(snapshot, now);
  }

  void predict() {
    if (!predictor) return;
    own_moves_.clear();
    predictor->advance(inputs, own_moves_);
    for (const sim::Event& event : own_moves_) keep(event);
  }

  std::optional<Present> present(protocol::Time now) {
    if (!predictor || predictor->player() == nullptr) return std::nullopt;
    const auto tick = static_cast<double>(predictor->tick());
    const double share = std::clamp(connection.input_clock(now) - tick, 0.0, 1.0);
    return Present{.player = connection.player(),
                   .players_collide = settings.player.collide,
                   .tick = tick + share,
                   .share = static_cast<float>(share),
                   .before = predictor->bodies(),
                   .after = predictor->preview(held | pressed)};
  }

  Connection connection;
  RoomState room;
  std::deque<protocol::Message> unread;
  std::string failure;

  InputLog inputs;
  /// The buttons of the last frame, and those that went down since the last tick.
  sim::Buttons held = 0;
  sim::Buttons pressed = 0;

  // These last for one stage.
  sim::SharedLevel level;
  sim::Settings settings;
  std::optional<Snapshot> newest;
  bool reconciled = true;
  std::optional<Predictor> predictor;
  /// Made by the first picture.
  std::optional<Composer> composer;
  Picture picture;

 private:
  void begin_stage(const protocol::Stage& stage) {
    level.reset();
    settings = stage.settings;
    newest.reset();
    reconciled = true;
    predictor.reset();
    composer.reset();
    if (sim::SharedLevel cached = levels_->find(stage.level_hash)) {
      use_level(std::move(cached));
    } else {
      connection.request_level();
    }
  }

  void use_level(sim::SharedLevel ready) {
    level = std::move(ready);
    if (connection.player() == sim::no_body) return;
    predictor.emplace(level, room.stage->settings, connection.player());
    retune();
  }

  void retune() {
    if (const auto own = room.tuned.find(connection.player()); own != room.tuned.end()) {
      settings.player = own->second;
    }
    if (predictor) predictor->tune(room.tuned);
  }

  void keep(protocol::Message message) {
    if (unread.size() == max_unread_messages) unread.pop_front();
    unread.push_back(std::move(message));
  }

  std::shared_ptr<LevelCache> levels_;
  std::vector<sim::Event> own_moves_;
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

void Game::update(protocol::Time now, sim::Buttons buttons) {
  parts_->pressed |= buttons & ~parts_->held;
  parts_->held = buttons;
  reconcile();
  while (advance(now, buttons | parts_->pressed)) parts_->pressed = 0;
}

std::optional<float> Game::reconcile() {
  Parts& parts = *parts_;
  if (std::exchange(parts.reconciled, true) || !parts.predictor) return std::nullopt;
  std::optional<float> correction_m;
  parts.guarded([&] {
    correction_m = parts.predictor->reconcile(*parts.newest, parts.inputs);
    if (parts.composer) parts.composer->smooth(parts.predictor->corrections());
    parts.predict();
  });
  return correction_m;
}

std::optional<sim::Tick> Game::advance(protocol::Time now, sim::Buttons buttons) {
  const std::optional<sim::Tick> tick = parts_->connection.advance(now, buttons);
  if (tick) {
    parts_->inputs.record(*tick, buttons);
    parts_->guarded([&] { parts_->predict(); });
  }
  return tick;
}

bool Game::poll(protocol::Time now, protocol::Datagram& datagram) {
  return parts_->connection.poll(now, datagram);
}

std::optional<protocol::Message> Game::next_message() {
  if (parts_->unread.empty()) return std::nullopt;
  std::optional<protocol::Message> message = std::move(parts_->unread.front());
  parts_->unread.pop_front();
  return message;
}

const Picture& Game::picture(protocol::Time now) {
  Parts& parts = *parts_;
  parts.picture.bodies.clear();
  if (!ready()) return parts.picture;
  if (!parts.composer) {
    parts.composer.emplace(parts.level, parts.settings.tick_rate);
    parts.composer->on_snapshot(*parts.newest, now);
  }
  parts.guarded([&] { parts.composer->compose(now, parts.present(now), parts.picture); });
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

const sim::SharedLevel& Game::level() const { return parts_->level; }
const sim::Settings& Game::settings() const { return parts_->settings; }
const RoomState& Game::room() const { return parts_->room; }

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
