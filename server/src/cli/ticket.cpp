#include <iostream>

#include <unistd.h>

#include <seamless/cli/internal/files.hpp>

#include "cli/commands.hpp"
#include "config/configuration.hpp"
#include "service/tickets.hpp"

namespace seamless::server {
namespace {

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
