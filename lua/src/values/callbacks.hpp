#pragma once

#include <string_view>

#include "values/options.hpp"

namespace seamless::lua {

/// For the table on top of the stack, which `file` has returned. It may have keys of the script's
/// own, but none that looks like a misspelt one of `type`.
void check_callbacks(lua_State* lua, std::string_view file, const TableType& type);

}  // namespace seamless::lua
