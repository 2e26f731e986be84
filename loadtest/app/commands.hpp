#pragma once

#include <memory>

#include <seamless/cli/internal/command.hpp>

namespace seamless::loadtest {

std::unique_ptr<cli::Command> run_command();
std::unique_ptr<cli::Command> capacity_command();
std::unique_ptr<cli::Command> seams_command();

}  // namespace seamless::loadtest
