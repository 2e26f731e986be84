#pragma once

#include <optional>
#include <span>
#include <vector>

#include <message_generated.h>

#include <seamless/sim/things.hpp>

namespace seamless::protocol {

using WireClasses = flatbuffers::Vector<flatbuffers::Offset<wire::ThingClass>>;

flatbuffers::Offset<WireClasses> write_classes(flatbuffers::FlatBufferBuilder& builder,
                                               std::span<const sim::ThingClass> classes);
/// Empty unless a mode could have declared them.
std::optional<std::vector<sim::ThingClass>> read_classes(const WireClasses* tables);

}  // namespace seamless::protocol
