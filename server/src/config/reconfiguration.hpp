#pragma once

#include <string>
#include <vector>

#include <seamless/sim/rules.hpp>

#include "config/serve_options.hpp"

namespace seamless::server {

/// What a running server can make of an edited configuration.
struct Reconfiguration {
  /// For the rooms that open from now on.
  sim::SettingChanges settings;
  /// The keys whose new values it cannot take, as the file spells them.
  std::vector<std::string> needs_restart;
};

/// For a server that was `started` with `mode` as its default, and whose new rooms now get the
/// settings `in_use`.
Reconfiguration reconfigure(const sim::Mode& mode, const ServeOptions& started,
                            const sim::SettingChanges& in_use, const ServeOptions& edited);

}  // namespace seamless::server
