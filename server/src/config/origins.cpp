#include "config/origins.hpp"

#include <stdexcept>

#include <seamless/cli/internal/command.hpp>
#include <seamless/sim/settings.hpp>

namespace seamless::server {

void Origin::reject(const std::string& problem) const {
  throw cli::UsageError(place.empty() ? problem : place + ": " + problem);
}

void Origin::rethrow_with_place() const {
  if (place.empty()) throw;
  // The error's type decides the program's exit status.
  try {
    throw;
  } catch (const cli::UsageError& error) {
    reject(error.what());
  } catch (const sim::SettingError& error) {
    reject(error.what());
  } catch (const std::exception& error) {
    throw std::runtime_error(place + ": " + error.what());
  }
}

}  // namespace seamless::server
