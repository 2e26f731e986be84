// What the three programs share: help, --version, one-line errors and exit statuses.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <seamless/cli/internal/option.hpp>

namespace seamless::cli {

/// Ends the program with status 2, as does sim::SettingError. Any other exception gives status 1.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Usage {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  /// Command lines, without the names of the program and the subcommand.
  std::vector<std::string> examples;
};

class Command {
 public:
  virtual ~Command() = default;
  /// Called once. The options write to this object's members.
  virtual Usage usage() = 0;
  /// Returns the exit status. What it throws is printed as one line.
  virtual int run() = 0;
};
using Commands = std::vector<std::unique_ptr<Command>>;

/// The whole of `main` for a program with subcommands.
int run(std::string_view summary, const Commands& subcommands, int argc, const char* const* argv);
/// And for one without.
int run(Command& command, int argc, const char* const* argv);

/// The release, such as "1.2.0".
std::string_view version();

}  // namespace seamless::cli
