#pragma once

#include <vector>

#include <seamless/sim/rules.hpp>

namespace seamless::server {

struct ProgramOptions {
  /// Offered to `--mode` ahead of the built-in ones. The first is the default.
  std::vector<sim::Mode> modes;
};

/// The whole of `seamless-server`, with every subcommand. Returns the exit status.
///
///     int main(int argc, char** argv) {
///       return seamless::server::run(argc, argv, {.modes = {my_mode()}});
///     }
///
/// Call it before starting any thread: `serve` takes over signals and spdlog's default logger.
int run(int argc, char** argv, const ProgramOptions& options = {});

}  // namespace seamless::server
