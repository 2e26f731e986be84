// For the table `Script`, which the wire's schema and the replay's each have.
#pragma once

#include <optional>
#include <vector>

#include <flatbuffers/flatbuffers.h>

#include "sim/core/scripts.hpp"
#include "wire/byte_io.hpp"
#include "wire/flat_fields.hpp"

namespace seamless::protocol {

template <typename Table>
using ScriptTables = flatbuffers::Vector<flatbuffers::Offset<Table>>;

template <typename Table>
flatbuffers::Offset<ScriptTables<Table>> write_scripts(flatbuffers::FlatBufferBuilder& builder,
                                                       const sim::Scripts& scripts) {
  std::vector<flatbuffers::Offset<Table>> tables;
  for (const sim::Script& script : scripts) {
    const auto name = builder.CreateString(script.name);
    const ByteView text = bytes_of(script.text);
    tables.push_back(
        Table::Traits::Create(builder, name, builder.CreateVector(text.data(), text.size())));
  }
  return tables.empty() ? 0 : builder.CreateVector(tables);
}

/// Empty if they are over the limits. Tables may share one text, so it counts as it goes.
template <typename Table>
std::optional<sim::Scripts> read_scripts(const ScriptTables<Table>* tables,
                                         std::size_t most_bytes) {
  sim::Scripts scripts;
  if (tables == nullptr) return scripts;
  for (const Table* table : *tables) {
    scripts.push_back({text_of(table->name()), text_of(table->text())});
    if (scripts.size() > sim::script_limit::files || size_in_bytes(scripts) > most_bytes)
      return std::nullopt;
  }
  return scripts;
}

}  // namespace seamless::protocol
