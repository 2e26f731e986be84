#pragma once

#include "assembly/features.hpp"

namespace seamless::importer {

/// Reads a moving platform's way and speed from its properties. `path` is the object that its
/// `path` property refers to, if any. Throws LevelError.
Platform make_platform(Feature&& feature, const Thing* path, const Frame& frame);

/// The feature's `speed`, or `fallback`. Throws LevelError.
float read_speed(const Feature& feature, float fallback);

}  // namespace seamless::importer
