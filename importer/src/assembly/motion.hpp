#pragma once

#include "assembly/feature.hpp"

namespace seamless::importer {

/// Whether it has a property that asks for a way or a spin.
bool has_motion(const Feature& feature);
/// Only a stated role spins, since a guessed one may have the property for another purpose.
bool spins(const Feature& feature);

/// Reads the way, speed and spin of a moving platform or hazard from its properties. `path` is the
/// object that its `path` property refers to, if any. Throws LevelError.
Platform make_platform(const Feature& feature, const Thing* path, const Frame& frame);

// These two throw LevelError.
/// How fast terrain of that role launches or carries, by the feature's `speed`.
float read_surface_speed(const Feature& feature, Role surface);
/// In radians a second.
float read_spin(const Feature& feature);

}  // namespace seamless::importer
