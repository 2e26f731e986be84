#include "config/reconfiguration.hpp"

#include <utility>

#include "sim/rules/mode_setup.hpp"

namespace seamless::server {
namespace {

sim::Settings rates_of(const sim::Mode& mode, sim::SettingChanges settings) {
  std::erase_if(settings, [](const sim::SettingChange& change) {
    return change.key != "tick_rate" && change.key != "snapshot_rate";
  });
  return sim::resolve_settings(mode, settings);
}

}  // namespace

Reconfiguration reconfigure(const sim::Mode& mode, const ServeOptions& started,
                            const sim::SettingChanges& in_use, const ServeOptions& edited) {
  Reconfiguration result{.settings = in_use};
  for (const auto& [key, origin] : edited.origins.options) {
    if (origin.text != started.origins.of(key).text) result.needs_restart.push_back(key);
  }
  if (edited.mode != started.mode || edited.games != started.games) {
    // The edited settings were written for the other mode, and checked against it.
    if (edited.settings != in_use) result.needs_restart.emplace_back("set");
    return result;
  }

  // A shard ticks all of its rooms by one clock, which was set at the start.
  result.settings = edited.settings;
  const sim::Settings running = rates_of(mode, in_use);
  const sim::Settings wanted = rates_of(mode, edited.settings);
  for (const auto& [key, rate] : {std::pair("tick_rate", &sim::Settings::tick_rate),
                                  std::pair("snapshot_rate", &sim::Settings::snapshot_rate)}) {
    if (wanted.*rate == running.*rate) continue;
    const sim::SettingChange kept{key, std::to_string(running.*rate)};
    std::erase_if(result.settings, [&](const auto& change) { return change.key == kept.key; });
    result.settings.push_back(kept);
    result.needs_restart.push_back("set." + kept.key);
  }
  return result;
}

}  // namespace seamless::server
