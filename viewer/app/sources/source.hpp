#pragma once

#include <filesystem>
#include <memory>

#include "controls.hpp"
#include "scene.hpp"

namespace seamless::play {

/// Where scenes come from.
class Source {
 public:
  virtual ~Source() = default;
  /// `followed` is whom the camera is on.
  virtual void update(const Input& input, double elapsed_s, sim::PlayerId followed,
                      Scene& scene) = 0;
};

/// Throws cli::UsageError for options that can never work.
std::unique_ptr<Source> live_source(const client::Options& options);
/// Throws std::runtime_error for a file that is no replay.
std::unique_ptr<Source> replay_source(const std::filesystem::path& file);

}  // namespace seamless::play
