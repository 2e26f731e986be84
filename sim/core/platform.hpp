// What the simulation needs that is not the same on every system or in every standard library.
#pragma once

#include <cstddef>
#include <string_view>

namespace seamless::sim {

/// Memory that, on Linux, takes no room until it is touched. Throws std::bad_alloc.
void* allocate_pages(std::size_t size);
void free_pages(void* pages, std::size_t size);

/// As `std::from_chars`, whatever the locale. False unless all of `text` is a number that fits.
bool parse_decimal(std::string_view text, float& value);
bool parse_decimal(std::string_view text, double& value);

}  // namespace seamless::sim
