// Between the values of declared fields and what a FieldTable stores.
#pragma once

#include <seamless/sim/things.hpp>

#include "sim/core/field_table.hpp"

namespace seamless::sim {

/// Throws std::invalid_argument for a value of another type, or out of the field's range.
FieldEntry to_entry(const FieldSpec& field, const FieldValue& value, PlayerId owner);

/// `entry` is null for a field that has never been set. It may have come from anyone.
FieldValue to_value(const FieldSpec& field, const FieldEntry* entry);

}  // namespace seamless::sim
