// The two arguments of an ability's `on_tick`. Each leads to whichever turn is under way.
#pragma once

#include "sim/world/abilities.hpp"
#include "values/record.hpp"

namespace seamless::lua {

template <typename Role>
struct TurnView {
  sim::AbilityTurn* const* turn = nullptr;

  sim::AbilityTurn* operator->() const { return *turn; }
};
using SelfView = TurnView<struct SelfRole>;
using FieldsView = TurnView<struct FieldsRole>;
using WorldView = TurnView<struct WorldRole>;

template <>
const RecordType Record<SelfView>::type;
template <>
const RecordType Record<FieldsView>::type;
template <>
const RecordType Record<WorldView>::type;

template <typename Role>
struct Convert<TurnView<Role>> : Record<TurnView<Role>> {};

}  // namespace seamless::lua
