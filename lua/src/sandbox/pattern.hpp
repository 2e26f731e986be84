// Lua's patterns. Its own matcher can backtrack for hours without reaching a hook. This one counts
// its steps.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <lua.hpp>

namespace seamless::lua {

class PatternMatcher {
 public:
  /// `pattern` is without a leading anchor.
  PatternMatcher(lua_State* lua, std::string_view text, std::string_view pattern)
      : lua_(lua), text_(text), pattern_(pattern) {}

  /// Where a match that starts at `start` ends.
  std::optional<std::size_t> match_at(std::size_t start);
  /// Charges for the steps that have not been yet.
  void settle();

  // Of the last match. With no captures, the whole of it stands for the first.
  std::size_t capture_count() const { return captures_.size(); }
  void push_capture(std::size_t index) const;
  int push_captures() const;

 private:
  using End = std::optional<std::size_t>;

  struct Capture {
    std::size_t start = 0;
    /// Empty while it is open.
    End end;
    bool is_position = false;
  };

  End match(std::size_t at, std::size_t item);
  End match_items(std::size_t at, std::size_t item);
  End open_capture(std::size_t at, std::size_t item);
  End close_capture(std::size_t at, std::size_t item);
  End match_repeated(std::size_t at, std::string_view single, char repeat, std::size_t next);
  /// For `%b`, `%f` and `%1` to `%9`. Moves `item` past it.
  End match_special(std::size_t at, std::size_t& item);
  End match_balanced(std::size_t at, char open, char close);

  /// The item from there that stands for one character.
  std::string_view single_at(std::size_t item) const;
  bool fits(std::size_t at, std::string_view single);
  void step(std::size_t count = 1);

  lua_State* lua_;
  std::string_view text_;
  std::string_view pattern_;
  std::vector<Capture> captures_;
  std::string_view whole_;
  int depth_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace seamless::lua
