#include <iostream>

#include <unistd.h>

#include <seamless/cli/internal/files.hpp>

#include "cli/commands.hpp"
#include "config/configuration.hpp"
#include "service/tickets.hpp"

namespace seamless::server {
namespace {

cli::Option pairs(std::string syntax, std::string help,
                  const std::function<void(const sim::SettingChange&)>& add) {
  const auto set = [add](const std::string& pair) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos)
      throw std::invalid_argument("expected KEY=VALUE, not '" + pair + "'");
    add({pair.substr(0, equals), pair.substr(equals + 1)});
  };
  return {.syntax = std::move(syntax), .help = std::move(help), .set = set, .repeats = true};
}

class Ticket : public cli::Command {
 public:
  cli::Usage usage() override {
    std::vector<cli::Option> options = configuration_.flags({"--key-file"});
    options.back().help = "The keys, of which the newest is used";
    options.insert(
        options.end(),
        {cli::text("--account ID", claims_.account, "Your backend's id for the player").required(),
         cli::text("--server HOST:PORT", claims_.server,
                   "The one server that admits it [as configured, or 127.0.0.1:7777]"),
         cli::text("--name NAME", claims_.name, "The player's name [the client's choice]"),
         cli::text("--room NAME", claims_.room, "The room [the client's choice]"),
         cli::text("--level NAME", claims_.level, "The level [the client's choice]"),
         cli::flag("--spectator", claims_.spectator_only, "Only to watch"),
         cli::text("--game NAME", claims_.game, "The game [the client's choice]"),
         pairs("--data KEY=VALUE", "For the rules to read; repeatable",
               [this](const sim::SettingChange& pair) { claims_.data[pair.key] = pair.value; }),
         cli::flag("--public-only", claims_.public_only, "Only for a public room"),
         cli::flag("--join-only", claims_.join_only, "Only for a room that is open already"),
         cli::flag("--public", claims_.setup.is_public, "A room that it opens is public"),
         cli::number("--size N", claims_.setup.size, 1, sim::max_players,
                     "That room's seats [the game's]"),
         {.syntax = "--room-level NAME",
          .help = "That room's levels, in order; repeatable [the game's]",
          .set = [this](const std::string& name) { claims_.setup.levels.push_back(name); },
          .repeats = true},
         pairs("--room-option KEY=VALUE", "One of that room's options; repeatable",
               [this](const sim::SettingChange& pair) { claims_.setup.options.push_back(pair); }),
         pairs("--room-setting KEY=VALUE", "One of that room's settings; repeatable",
               [this](const sim::SettingChange& pair) { claims_.setup.settings.push_back(pair); }),
         cli::number("--lifetime SECONDS", lifetime_s_, 1, max_ticket_lifetime_s,
                     "How long it can be used to join")});
    return {"ticket",
            "Print a ticket that lets one player in once",
            options,
            {"--key-file seamless.key --account 42",
             "--key-file seamless.key --account 42 --room final --server game.example.com:7777"}};
  }

  int run() override {
    const ServeOptions& options = configuration_.load(environ);
    if (options.key_file.empty()) throw cli::UsageError("--key-file is required; see --help");
    if (claims_.server.empty()) claims_.server = ticket_address(options.advertise, options.bind);
    const protocol::KeyRing keys = cli::read_key_file(options.key_file);
    try {
      std::cout << issue_ticket(keys.back(), claims_, lifetime_s_) << '\n';
    } catch (const std::invalid_argument& error) {
      throw cli::UsageError(error.what());
    }
    return 0;
  }

 private:
  Configuration configuration_;
  protocol::Claims claims_;
  double lifetime_s_ = default_ticket_lifetime_s;
};

}  // namespace

std::unique_ptr<cli::Command> ticket_command() { return std::make_unique<Ticket>(); }

}  // namespace seamless::server
