// Each subcommand declares its flags and a callback. A callback fails by throwing: a
// CLI::ParseError for wrong usage, and any other exception for status 1.
#pragma once

#include <CLI/CLI.hpp>

namespace seamless::loadtest {}  // namespace seamless::loadtest
