// An upload is imported by another process of this program. Only a process can be stopped wherever
// it is and held to an amount of memory, and a crash in it ends no match.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>

#include <seamless/importer/import.hpp>

#include "uploads/options.hpp"
#include "uploads/upload.hpp"

namespace seamless::server::uploads {

/// Each does what the one before it does, and more.
enum class Scrutiny : std::uint8_t {
  /// For what was accepted earlier, and so must still open.
  none,
  /// Those of limits.hpp.
  limits,
  /// Also looks for the way to the goal, for a short while.
  route,
};

struct Job {
  std::string id;
  Upload upload;
  /// As in `importer::ImportOptions`.
  sim::SettingChanges settings{};
  sim::SettingChanges defaults{};
  Scrutiny scrutiny = Scrutiny::none;
  bool wants_picture = false;
  int cpu_seconds = default_cpu_seconds;
};

struct Imported : importer::ImportedLevel {
  /// An SVG, if the job wanted one.
  std::string picture;
};

/// The fault is not the level's, so it is worth trying again.
struct Unavailable : std::runtime_error {
  using runtime_error::runtime_error;
};

/// Waits for the process, which `stop` kills. Throws sim::LevelError, Unavailable or
/// std::system_error.
Imported import_apart(const Job& job, const std::stop_token& stop = {});

/// With this as its only argument, the program must call `work_as_importer`.
constexpr std::string_view importer_argument = "--import-upload";
int work_as_importer();

}  // namespace seamless::server::uploads
