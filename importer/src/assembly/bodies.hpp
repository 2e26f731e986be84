#pragma once

#include "assembly/feature.hpp"

namespace seamless::importer {

/// A crate, ball or free polygon, from a feature that has a shape. Throws LevelError.
Crate make_body(const Feature& feature, const Frame& frame, FeatureWarnings& warnings);

}  // namespace seamless::importer
