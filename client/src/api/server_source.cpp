// A client that plays on a server.
#include <algorithm>
#include <array>
#include <functional>
#include <stdexcept>
#include <utility>

#include <seamless/client/internal/environment.hpp>

#include "api/lobby.hpp"
#include "api/option_checks.hpp"
#include "api/source.hpp"
#include "link/server_link.hpp"

namespace seamless::client {
namespace {

using protocol::Reason;

/// So that a flood cannot hold up a frame. The rest wait for the next.
constexpr int max_datagrams_per_frame = 512;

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
                               .connect_timeout = connect_timeout_of(options)};
  if (options.ticket.empty()) return connection;
  connection.ticket = protocol::parse_ticket(options.ticket);
  if (connection.ticket) return connection;
  refuse_option("The ticket is cut short or damaged. Ask for a new one.");
}

/// The ticket says all the rest.
Options options_for(const Seat& seat, Options options) {
  options.server = seat.server;
  options.ticket = seat.ticket;
  options.room = options.level = options.game = "";
  return options;
}

/// Friends are in the room that a party or a private room was given, so it is that one or none.
Options options_to_return(const Seat& seat, Options options) {
  LobbyOptions& lobby = options.lobby;
  if (lobby.private_room || lobby.party > 1) {
    lobby = {.url = lobby.url, .token = lobby.token, .code = seat.code, .rating = lobby.rating};
    options.room = options.level = "";
  }
  return options;
}

bool is_temporary(Reason reason) {
  using enum Reason;
  constexpr std::array temporary{room_full, server_full, overloaded,        draining,
                                 timed_out, room_closed, not_acknowledging, rules_failed,
                                 shutdown,  unreachable, room_locked,       seat_gone};
  return std::ranges::find(temporary, reason) != temporary.end();
}

double to_milliseconds(protocol::Duration duration) {
  return protocol::to_seconds(duration) * 1000;
}

class ServerSource final : public Source {
 public:
  ServerSource(Environment environment, Options options)
      : options_(std::move(options)),
        environment_(std::move(environment)),
        levels_(std::make_shared<LevelCache>(environment_.level_store)) {
    reconnect({});
  }
  ServerSource(const ServerSource&) = delete;
  ServerSource& operator=(const ServerSource&) = delete;
  ~ServerSource() override { leave(); }

  void reconnect(std::string_view secret) override {
    if (!secret.empty()) (uses_lobby() ? options_.lobby.token : options_.ticket) = secret;
    if (!secret.empty() && !uses_lobby()) forget_seat();
    hang_up();
    error = {};
    status = Status::connecting;
    is_returning_ = seat_.has_value();
    guarded([&] {
      check_options();
      uses_lobby() && !seat_ ? ask_lobby() : dial();
    });
  }

  void update(const sim::PlayerInput& input) override {
    if (status == Status::closed) return;
    const protocol::Time now = environment_.now();
    // The connection's timeout starts once there is somewhere to send to.
    guarded([&] {
      if (!link_) hear_lobby();
      if (is_open_ || !link_) return;
      is_open_ = link_->transport().open(now);
      if (game_ || !is_open_) return;
      game_.emplace(GameOptions{connection_, levels_}, now);
      metered_ = {};
      metered_at_ = now;
    });
    if (!game_ || status == Status::closed) return;

    protocol::Datagram datagram;
    for (int i = 0; is_open_ && i < max_datagrams_per_frame && link_->receive(now, datagram); ++i) {
      game_->receive(datagram.bytes(), now);
    }
    guarded([&] { follow_room(now); });
    if (!game_ || status == Status::closed) return;
    game_->update(now, input);
    while (game_->poll(now, datagram)) {
      if (is_open_) link_->send(datagram.bytes(), now);
    }
    picture = game_->picture(now);
    measure(now);
    follow_connection(now);
  }

  void leave() override {
    if (status == Status::closed) return;
    is_returning_ = false;
    close(Reason::left, std::string(protocol::describe(Reason::left)));
    if (!game_ || !is_open_) return;
    game_->connection().leave();
    protocol::Datagram datagram;
    const protocol::Time now = environment_.now();
    // The goodbye skips any added faults, since nobody stays to see it off.
    while (game_->poll(now, datagram)) link_->transport().send(datagram.bytes());
  }

  bool send(std::string_view message) override {
    return game_ && game_->connection().send_message(message);
  }

  void watch(sim::BodyId body) override {
    if (game_) game_->connection().watch(body);
  }

  double level_progress() const override {
    if (!game_) return 0;
    return game_->level() ? 1 : game_->connection().level_progress();
  }

  const sim::Settings& settings() const override {
    static constexpr sim::Settings defaults;
    return game_ ? game_->settings() : defaults;
  }

  const RoomState& room() const override {
    static const RoomState none;
    return game_ ? game_->room() : none;
  }

  std::optional<sim::Body> confirmed() const override {
    return game_ ? game_->confirmed() : std::nullopt;
  }
  std::optional<GameNotice> next_notice() override {
    return game_ ? game_->next_notice() : std::nullopt;
  }
  sim::SharedLevel level() const override { return game_ ? game_->level() : nullptr; }
  std::optional<sim::StateView> view() const override {
    return game_ ? game_->view() : std::nullopt;
  }
  sim::Tick view_tick() const override { return game_ ? game_->view_tick() : 0; }

 private:
  bool uses_lobby() const { return !options_.lobby.url.empty(); }

  /// Before the lobby holds a seat for nothing.
  void check_options() const {
    faults_of(options_);
    if (options_.lobby == LobbyOptions{}) return;
    if (!uses_lobby()) {
      refuse_option("A code, a token, a rating, a party or a private room needs a lobby's URL.");
    }
    if (!options_.ticket.empty()) refuse_option("Give a lobby or a ticket, and not both.");
    if (!environment_.lobby) refuse_option("This build cannot ask a lobby. Give it a ticket.");
  }

  void hang_up() {
    game_.reset();
    link_.reset();
    is_open_ = false;
    picture = {};
    stats = {};
    names.clear();
  }

  void ask_lobby() {
    is_returning_ = false;
    environment_.lobby->ask(seat_ ? options_to_return(*seat_, options_) : options_);
  }

  void hear_lobby() {
    std::optional<Seat> seat = environment_.lobby->answer();
    if (!seat) return;
    seat_ = std::move(seat);
    forget_seat();
    code = seat_->code;
    dial();
  }

  void dial() {
    Options options = seat_ ? options_for(*seat_, options_) : options_;
    if (!moved_to_.empty()) options.server = moved_to_;
    connection_ = connection_of(options, resume_key_);
    connection_.has_seat = has_seat_;
    link_.emplace(environment_.make_transport(options.server), faults_of(options),
                  environment_.now());
    connection_.join.datagram_bytes = link_->transport().largest_datagram();
  }

  /// A new ticket names its own server and room.
  void forget_seat() {
    has_seat_ = false;
    moved_to_.clear();
  }

  void follow_room(protocol::Time now) {
    const std::optional<protocol::Destination> destination = game_->connection().take_destination();
    if (!destination) return;
    if (!destination->server.empty()) moved_to_ = destination->server;
    is_open_ = false;
    link_->transport().move_to(*destination);
    is_open_ = link_->transport().open(now);
  }

  void guarded(const std::function<void()>& work) {
    try {
      work();
    } catch (const Failure& failure) {
      status = Status::closed;
      error = failure.error;
    } catch (const std::invalid_argument& problem) {
      status = Status::closed;
      error = {"bad_option", problem.what()};
    } catch (const std::runtime_error& problem) {
      close(Reason::unreachable, problem.what());
    }
  }

  void close(Reason reason, std::string text) {
    if (is_returning_) {
      hang_up();
      return guarded([&] { ask_lobby(); });
    }
    status = Status::closed;
    error = {std::string(protocol::name(reason)), std::move(text), is_temporary(reason)};
  }

  void follow_connection(protocol::Time now) {
    switch (game_->connection().state()) {
      case Connection::State::connecting:
        if (is_open_) link_->transport().try_another_way(now);
        break;
      case Connection::State::connected:
        is_returning_ = false;
        has_seat_ = true;
        status = game_->ready() ? Status::playing : Status::loading;
        break;
      case Connection::State::interrupted:
        status = Status::interrupted;
        if (is_open_) link_->transport().try_another_way(now);
        break;
      case Connection::State::closed:
        close(game_->close_reason(), game_->error());
        break;
    }
  }

  void measure(protocol::Time now) {
    const ConnectionStats totals = game_->connection().stats();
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

  Options options_;
  Environment environment_;
  std::shared_ptr<LevelCache> levels_;
  protocol::ResumeKey resume_key_ = protocol::random_bytes<protocol::ResumeKey>();
  /// The last that the lobby gave.
  std::optional<Seat> seat_;
  /// It is trying that seat again, and asks the lobby for another if that fails.
  bool is_returning_ = false;
  /// It has played with its ticket, so `reconnect` asks for that seat, wherever it has moved to.
  bool has_seat_ = false;
  std::string moved_to_;
  ConnectionOptions connection_;
  /// Empty while the lobby is asked.
  std::optional<ServerLink> link_;
  bool is_open_ = false;
  /// Stays once closed, so that a game can go on drawing its last picture.
  std::optional<Game> game_;
  ConnectionStats metered_;
  protocol::Time metered_at_;
};

}  // namespace

Client connect_through(Environment environment, Options options) {
  return Source::client_of(
      std::make_unique<ServerSource>(std::move(environment), std::move(options)));
}

}  // namespace seamless::client
