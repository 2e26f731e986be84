#pragma once

#include <string>
#include <vector>

#include <seamless/importer/import.hpp>

namespace seamless::importer {

void warn_of_slow_download(const CompiledLevel& level, const Settings& settings,
                           std::vector<std::string>& warnings);

}  // namespace seamless::importer
