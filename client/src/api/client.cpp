#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include <seamless/client/client.hpp>
#include <seamless/client/internal/environment.hpp>
#include <seamless/client/internal/game.hpp>
#include <seamless/client/internal/notices.hpp>

#include "link/server_link.hpp"
#include "prediction/partial_world.hpp"

namespace seamless::client {
namespace {

using protocol::Reason;

/// So that a flood cannot hold up a frame. The rest wait for the next.
constexpr int max_datagrams_per_frame = 512;

double in_range(const char* option, double value, double least, double most) {
  if (value >= least && value <= most) return value;
  throw std::invalid_argument(
      fmt::format("The option {} is {}, and must be from {} to {}.", option, value, least, most));
}

const std::string& valid_name(const char* what, const std::string& name) {
  if (protocol::is_valid_name(name)) return name;
  throw std::invalid_argument(
      fmt::format("A {} name must be at most {} bytes of UTF-8, with no control character.", what,
                  protocol::max_name_bytes));
}

LinkFaults faults_of(const Options& options) {
  const auto milliseconds = [](const char* option, double value) {
    return protocol::from_seconds(in_range(option, value, 0, 5000) / 1000);
  };
  return {milliseconds("added_round_trip_ms", options.added_round_trip_ms),
          milliseconds("added_jitter_ms", options.added_jitter_ms),
          in_range("added_loss_percent", options.added_loss_percent, 0, 100) / 100};
}

ConnectionOptions connection_of(const Options& options, const protocol::ResumeKey& resume_key) {
  ConnectionOptions connection{.join = {.name = valid_name("player", options.name),
                                        .room = valid_name("room", options.room),
                                        .level = valid_name("level", options.level),
                                        .spectate = options.spectate,
                                        .resume_key = resume_key,
                                        .game = valid_name("game", options.game)},
                               .connect_timeout = protocol::from_seconds(in_range(
                                   "connect_timeout_s", options.connect_timeout_s, 0.1, 3600))};
  if (options.ticket.empty()) return connection;
  connection.ticket = protocol::parse_ticket(options.ticket);
  if (connection.ticket) return connection;
  throw std::invalid_argument("The ticket is cut short or damaged. Ask for a new one.");
}

bool is_temporary(Reason reason) {
  using enum Reason;
  constexpr std::array temporary{room_full, server_full, overloaded,        draining,
                                 timed_out, room_closed, not_acknowledging, rules_failed,
                                 shutdown,  unreachable};
  return std::ranges::find(temporary, reason) != temporary.end();
}

double to_milliseconds(protocol::Duration duration) {
  return protocol::to_seconds(duration) * 1000;
}

}  // namespace

class Client::Parts {
 public:
  Parts(Environment environment, Options chosen)
      : options(std::move(chosen)),
        environment_(std::move(environment)),
        levels_(std::make_shared<LevelCache>(options.cache_folder)) {}
  Parts(const Parts&) = delete;
  Parts& operator=(const Parts&) = delete;
  ~Parts() { leave(); }

  void connect() {
    game.reset();
    link_.reset();
    picture = {};
    error = {};
    stats = {};
    names.clear();
    status = Status::connecting;
    guarded([&] {
      connection_ = connection_of(options, resume_key_);
      const LinkFaults faults = faults_of(options);
      link_.emplace(environment_.make_transport(options.server), faults, environment_.now());
    });
  }

  void update(const sim::PlayerInput& input) {
    if (status == Status::closed) return;
    const protocol::Time now = environment_.now();
    // The connection's timeout starts once there is somewhere to send to.
    guarded([&] {
      if (game || !link_->transport().open(now)) return;
      game.emplace(GameOptions{connection_, levels_}, now);
      metered_ = {};
      metered_at_ = now;
    });
    if (!game) return;

    protocol::Datagram datagram;
    for (int i = 0; i < max_datagrams_per_frame && link_->receive(now, datagram); ++i) {
      game->receive(datagram.bytes(), now);
    }
    game->update(now, input);
    while (game->poll(now, datagram)) link_->send(datagram.bytes(), now);
    picture = game->picture(now);
    measure(now);
    follow_connection(now);
  }

  void leave() {
    if (status == Status::closed) return;
    close(Reason::left, std::string(protocol::describe(Reason::left)));
    if (!game) return;
    game->connection().leave();
    protocol::Datagram datagram;
    const protocol::Time now = environment_.now();
    // The goodbye skips any added faults, since nobody stays to see it off.
    while (game->poll(now, datagram)) link_->transport().send(datagram.bytes());
  }

  std::optional<sim::StateView> view() const { return game ? game->view() : std::nullopt; }

  /// Whatever has that id and can have fields.
  std::optional<sim::Body> holder(sim::BodyId id) const {
    if (!view()) return std::nullopt;
    if (id < sim::max_players)
      return sim::Body{.id = id, .class_id = sim::player_class, .owner = id};
    const sim::Body* drawn = client::find_body(picture.bodies, id);
    return drawn != nullptr ? *drawn : view()->scenery_body(id, picture.tick);
  }

  struct FoundField {
    sim::ClassId class_id;
    sim::Slot slot;
    sim::FieldType type;
  };

  std::optional<FoundField> visible_field(sim::BodyId id, std::string_view name) const {
    const std::optional<sim::Body> body = holder(id);
    if (!body) return std::nullopt;
    const std::vector<sim::FieldSpec>& fields = view()->classes[body->class_id].fields;
    const auto spec = std::ranges::find(fields, name, &sim::FieldSpec::name);
    if (spec == fields.end()) return std::nullopt;
    const sim::FieldEntry audience{.seen_by = spec->seen_by, .owner = body->owner};
    if (!audience.is_seen_by(room().welcome.player)) return std::nullopt;
    return FoundField{body->class_id, static_cast<sim::Slot>(spec - fields.begin()), spec->type};
  }

  const RoomState& room() const {
    static const RoomState none;
    return game ? game->room() : none;
  }

  Options options;
  Status status = Status::connecting;
  Error error;
  /// Stays once closed, so that a game can go on drawing its last picture.
  std::optional<Game> game;
  Picture picture;
  LinkStats stats;
  /// As of the notices read so far, to name a player who has left.
  std::map<sim::PlayerId, std::string> names;

 private:
  void guarded(auto&& work) {
    try {
      work();
    } catch (const std::invalid_argument& problem) {
      status = Status::closed;
      error = {"bad_option", problem.what()};
    } catch (const std::runtime_error& problem) {
      close(Reason::unreachable, problem.what());
    }
  }

  void close(Reason reason, std::string text) {
    status = Status::closed;
    error = {std::string(protocol::name(reason)), std::move(text), is_temporary(reason)};
  }

  void follow_connection(protocol::Time now) {
    switch (game->connection().state()) {
      case Connection::State::connecting:
        link_->transport().try_another_way(now);
        break;
      case Connection::State::connected:
        status = game->ready() ? Status::playing : Status::loading;
        break;
      case Connection::State::interrupted:
        status = Status::interrupted;
        link_->transport().try_another_way(now);
        break;
      case Connection::State::closed:
        close(game->close_reason(), game->error());
        break;
    }
  }

  void measure(protocol::Time now) {
    const ConnectionStats totals = game->connection().stats();
    stats.round_trip_ms = to_milliseconds(totals.round_trip);
    stats.jitter_ms = to_milliseconds(totals.jitter);
    stats.loss_percent = totals.loss * 100;
    stats.interpolation_delay_ms = to_milliseconds(picture.interpolation_delay);
    stats.inputs = totals.inputs;
    stats.inputs_missed = totals.inputs_missed;

    const double elapsed_s = protocol::to_seconds(now - metered_at_);
    if (elapsed_s < 1) return;
    stats.down_bytes_per_s = (totals.bytes_received - metered_.bytes_received) / elapsed_s;
    stats.up_bytes_per_s = (totals.bytes_sent - metered_.bytes_sent) / elapsed_s;
    metered_ = totals;
    metered_at_ = now;
  }

  Environment environment_;
  std::shared_ptr<LevelCache> levels_;
  protocol::ResumeKey resume_key_ = protocol::random_bytes<protocol::ResumeKey>();
  ConnectionOptions connection_;
  std::optional<ServerLink> link_;
  ConnectionStats metered_;
  protocol::Time metered_at_;
};

Client connect_through(Environment environment, Options options) {
  return {std::move(environment), std::move(options)};
}

Client::Client(Environment environment, Options options)
    : parts_(std::make_unique<Parts>(std::move(environment), std::move(options))) {
  parts_->connect();
}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

Status Client::update(sim::Buttons buttons) { return update_input({buttons}); }

Status Client::update_input(const sim::PlayerInput& input) {
  parts_->update(input);
  return parts_->status;
}

std::shared_ptr<const sim::Level> Client::level() const {
  if (!parts_->game || !parts_->game->level()) return nullptr;
  return {parts_->game->level(), &parts_->game->level()->level};
}

double Client::level_progress() const {
  if (!parts_->game) return 0;
  return parts_->game->level() ? 1 : parts_->game->connection().level_progress();
}

std::span<const sim::Body> Client::bodies() const { return parts_->picture.bodies; }
const sim::Body* Client::find_body(sim::BodyId id) const { return client::find_body(bodies(), id); }
double Client::tick() const { return parts_->picture.tick; }

const sim::Settings& Client::settings() const {
  static constexpr sim::Settings defaults;
  return parts_->game ? parts_->game->settings() : defaults;
}

std::span<const sim::ThingClass> Client::classes() const {
  const auto view = parts_->view();
  return view ? view->classes.all() : std::span<const sim::ThingClass>();
}

const sim::LevelObject* Client::object_of(sim::BodyId id) const {
  const std::optional<sim::Body> holder = parts_->holder(id);
  const std::uint32_t object = holder ? parts_->view()->object_of(*holder) : sim::no_object;
  return object != sim::no_object ? &level()->objects[object] : nullptr;
}

std::optional<sim::FieldValue> Client::field(sim::BodyId id, std::string_view name) const {
  const auto found = parts_->visible_field(id, name);
  if (!found) return std::nullopt;
  return parts_->view()->field(id, found->class_id, found->slot);
}

std::optional<std::string_view> Client::text_field(sim::BodyId id, std::string_view name) const {
  const auto found = parts_->visible_field(id, name);
  if (!found || found->type != sim::FieldType::text) return std::nullopt;
  const sim::FieldEntry* entry = parts_->view()->fields.find({id, found->slot});
  return entry != nullptr ? std::string_view(entry->text) : "";
}

std::optional<sim::DeviceState> Client::device(std::size_t index) const {
  const auto view = parts_->view();
  if (!view || index >= view->compiled.level.devices.size()) return std::nullopt;
  return view->device(index, parts_->game->view_tick(), player());
}

std::int64_t Client::carried(sim::PlayerId id, std::string_view kind) const {
  const auto view = parts_->view();
  return view && id < sim::max_players ? view->carried(id, kind) : 0;
}

sim::PlayerId Client::player() const { return parts_->room().welcome.player; }

std::optional<sim::Body> Client::confirmed_body() const {
  return parts_->game ? parts_->game->confirmed() : std::nullopt;
}

std::span<const sim::Player> Client::players() const { return parts_->room().players; }
const std::string& Client::room() const { return parts_->room().welcome.room; }
const std::string& Client::mode() const { return parts_->room().welcome.mode; }

std::string_view Client::published(std::string_view key) const {
  return parts_->room().value_of(key);
}

std::optional<Notice> Client::next_notice() {
  if (!parts_->game) return std::nullopt;
  while (const auto next = parts_->game->next_notice()) {
    std::optional<Notice> notice = to_notice(next->message);
    if (!notice) continue;
    if (next->taken_back) notice->kind = Notice::Kind::taken_back;
    sim::Player& player = notice->player;
    if (notice->kind == Notice::Kind::joined) parts_->names[player.id] = player.name;
    if (notice->kind == Notice::Kind::left) player.name = parts_->names[player.id];
    return notice;
  }
  return std::nullopt;
}

bool Client::send(std::string_view message) {
  return parts_->game && parts_->game->connection().send_message(message);
}

void Client::watch(sim::BodyId body) {
  if (parts_->game) parts_->game->connection().watch(body);
}

Status Client::status() const { return parts_->status; }
const Error& Client::error() const { return parts_->error; }
LinkStats Client::link() const { return parts_->stats; }
void Client::leave() { parts_->leave(); }

void Client::reconnect(std::string_view ticket) {
  if (!ticket.empty()) parts_->options.ticket = ticket;
  parts_->connect();
}

}  // namespace seamless::client
