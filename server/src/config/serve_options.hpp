#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <seamless/cli/internal/option.hpp>

#include "config/origins.hpp"
#include "core/options.hpp"
#include "lobby/options.hpp"
#include "uploads/options.hpp"
#include "web/options.hpp"

namespace seamless::server {

/// All that an operator can choose. docs/configuration.md describes each.
struct ServeOptions {
  /// Empty takes the bundled ones.
  std::filesystem::path levels;
  bool levels_recursive = false;
  uploads::Options uploads;
  std::vector<std::filesystem::path> games;
  bool watch = false;
  /// As it was given, and once checked, the name of the default game or mode.
  std::string mode;
  sim::SettingChanges settings;

  protocol::Address bind = cli::parse_address("127.0.0.1:7777");
  std::string advertise;
  /// Zero takes one for each usable core.
  std::size_t threads = 0;
  bool open = false;
  std::filesystem::path key_file;
  Limits limits;
  web::Options web;
  lobby::Options lobby;

  protocol::Address admin = cli::parse_address("127.0.0.1:7778");
  std::string admin_token;
  std::filesystem::path admin_token_file;

  protocol::Duration drain_timeout = std::chrono::seconds(120);
  std::filesystem::path results_file;
  std::optional<http::Url> results_url;
  std::filesystem::path results_secret_file;
  /// What that file holds.
  std::string results_secret;
  /// Empty keeps journals in memory only.
  std::filesystem::path journal;
  bool replaces = false;
  /// The admin port of the lobby that finds another server for this one's rooms.
  std::optional<http::Url> fleet_lobby;
  /// Empty records nothing.
  std::filesystem::path record;
  std::uint64_t record_max_mb = 10'000;
  bool record_prune = false;
  std::string log_format = "text";
  std::string log_level = "info";

  Origins origins;
};

/// Reads and checks the configuration as it now stands. Throws for one that is wrong.
using ReadOptions = std::function<ServeOptions()>;

/// The options that write to `target`.
std::vector<cli::Option> declare_options(ServeOptions& target);

/// The "host:port" for tickets to name, if `advertise` or else `bound` gives one. Otherwise empty.
std::string ticket_address(const std::string& advertise, const protocol::Address& bound);

/// Checks a "host:port", where the host may be a name. Throws std::invalid_argument.
std::string parse_host_and_port(const std::string& text);

}  // namespace seamless::server
