// The subcommands of seamless-server, each in the file of its name.
#pragma once

#include <memory>
#include <vector>

#include <seamless/cli/internal/command.hpp>
#include <seamless/sim/rules.hpp>

namespace seamless::server {

/// The studio's, then the built-in ones. The first is the default.
using Modes = std::vector<sim::Mode>;

std::unique_ptr<cli::Command> check_command();
std::unique_ptr<cli::Command> serve_command(const Modes& modes);
std::unique_ptr<cli::Command> lobby_command();
std::unique_ptr<cli::Command> keygen_command();
std::unique_ptr<cli::Command> ticket_command();
std::unique_ptr<cli::Command> health_command();
std::unique_ptr<cli::Command> replay_command(const Modes& modes);
std::unique_ptr<cli::Command> simulate_command();
std::unique_ptr<cli::Command> new_command();
std::unique_ptr<cli::Command> test_command();

}  // namespace seamless::server
