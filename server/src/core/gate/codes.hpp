// What a player reads out to a friend: six characters, none of which looks like another.
#pragma once

#include <string>
#include <string_view>

namespace seamless::server {

std::string make_code();
/// In capitals, and without spaces or dashes.
std::string normal_code(std::string_view typed);
bool is_code(std::string_view code);

}  // namespace seamless::server
