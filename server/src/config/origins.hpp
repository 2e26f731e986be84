#pragma once

#include <exception>
#include <map>
#include <string>
#include <vector>

namespace seamless::server {

/// What an operator wrote for an option, and where.
struct Origin {
  std::string text;
  /// "FILE:LINE" or a variable's name. Empty for a flag or a default.
  std::string place;
  /// False for a default.
  bool is_given = false;

  /// Runs `action`, which uses the option, and puts the place before any error's message.
  template <typename Action>
  auto blame(const Action& action) const {
    try {
      return action();
    } catch (const std::exception&) {
      rethrow_with_place();
    }
  }

  /// Throws cli::UsageError, with the place before `problem`.
  [[noreturn]] void reject(const std::string& problem) const;

 private:
  [[noreturn]] void rethrow_with_place() const;
};

/// Lets a value that turns out wrong long after it was read be traced to its line.
struct Origins {
  /// By key, as the file spells it. It has every option but `set`.
  std::map<std::string, Origin> options;
  /// In step with `ServeOptions::settings`.
  std::vector<Origin> settings;

  const Origin& of(const std::string& key) const { return options.at(key); }
};

}  // namespace seamless::server
