// Makes a script of any bytes. It calls the bindings and the library with values of every kind, and
// with what earlier calls returned.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "../tests/scripted_match.hpp"
#include "values/options.hpp"
#include "values/record.hpp"

namespace seamless::lua {

class RandomCalls {
 public:
  explicit RandomCalls(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  /// `roots` are the names of the callback's arguments, and of their types.
  std::string body(const std::vector<std::pair<std::string, std::string>>& roots) {
    std::string code = "local v = { vec(1, 2), {}, 0, 'dart' }\n";
    for (int count = 0; count < 40 && !bytes_.empty(); ++count) {
      const auto& [root, type] = pick(roots);
      const unsigned kind = below(8);
      const std::string expression = kind < 4   ? use(root, type)
                                     : kind < 7 ? use(variable(), pick(RecordType::all())->name)
                                                : library_call();
      const std::string target =
          below(16) == 0 ? fmt::format("{}.{}", root, pick(settable_)) : variable();
      code += fmt::format("pcall(function() {} = {} end)\n", target, expression);
    }
    return code;
  }

 private:
  std::size_t below(std::size_t bound) {
    const std::size_t byte = bytes_.empty() ? 0 : bytes_.front();
    bytes_ = bytes_.subspan(bytes_.empty() ? 0 : 1);
    return byte % bound;
  }
  template <typename Choice>
  const Choice& pick(const std::vector<Choice>& choices) {
    return choices[below(choices.size())];
  }
  std::string variable() { return fmt::format("v[{}]", 1 + below(6)); }

  std::string use(const std::string& value, std::string_view type_name) {
    const RecordType& type = **std::ranges::find(RecordType::all(), type_name, &RecordType::name);
    const Member& member = pick(type.members);
    if (!member.is_method) return fmt::format("{}['{}']", value, member.name);
    return fmt::format("{}:{}({})", value, member.name, arguments());
  }

  std::string library_call() {
    const std::string& function = pick(functions_);
    return fmt::format("{}({})", function, arguments());
  }

  std::string arguments() {
    std::string list;
    for (std::size_t count = below(5); count > 0; --count)
      list += value(0) + (count > 1 ? ", " : "");
    return list;
  }

  std::string value(int depth) {
    const std::size_t kind = below(depth < 2 ? 8 : 6);
    if (kind < 2) return variable();
    if (kind < 6) return pick(constants_);
    const TableType& type = *pick(TableType::all());
    std::string table = "{";
    // Those that a table needs come first.
    for (std::size_t place = 0, count = 1 + below(4); place < count; ++place) {
      const std::string& key =
          place < 2 && place < type.keys.size() ? type.keys[place] : pick(type.keys);
      table += fmt::format("{} = {}, ", key, value(depth + 1));
    }
    return table + "}";
  }

  std::span<const std::uint8_t> bytes_;
  const std::vector<std::string> settable_{"velocity", "position", "fields.count", "id"};
  const std::vector<std::string> constants_{"nil",
                                            "true",
                                            "false",
                                            "0",
                                            "0",
                                            "0",
                                            "1",
                                            "3",
                                            "63",
                                            "64",
                                            "65",
                                            "1024",
                                            "8192",
                                            "16384",
                                            "65535",
                                            "65600",
                                            "-1",
                                            "0.5",
                                            "1e9",
                                            "1e38",
                                            "1e300",
                                            "(0/0)",
                                            "math.maxinteger",
                                            "math.mininteger",
                                            "vec(5, 3)",
                                            "vec(20, 1.5)",
                                            "vec(0.2, 0.2)",
                                            "vec(0, 0)",
                                            "vec(-31999, 31999)",
                                            "vec(1e30, 0)",
                                            "{ 7, 2 }",
                                            "{ 100, 100 }",
                                            "''",
                                            "'dart'",
                                            "'dart'",
                                            "'slime'",
                                            "'player'",
                                            "'coin'",
                                            "'crate'",
                                            "'count'",
                                            "'hidden'",
                                            "'other'",
                                            "'marker'",
                                            "'circle'",
                                            "'polygon'",
                                            "'below'",
                                            "'%s%q%5.2f'",
                                            "'(.-)%1'",
                                            "'\\0\\xff'",
                                            "('x'):rep(100)",
                                            "function() end",
                                            "function(r) r:wait() end",
                                            "error",
                                            "_G"};
  const std::vector<std::string> functions_{"pairs",
                                            "next",
                                            "tostring",
                                            "tonumber",
                                            "print",
                                            "select",
                                            "xpcall",
                                            "require",
                                            "setmetatable",
                                            "vec",
                                            "table.sort",
                                            "table.concat",
                                            "table.insert",
                                            "table.remove",
                                            "table.move",
                                            "table.unpack",
                                            "string.format",
                                            "string.gsub",
                                            "string.find",
                                            "string.gmatch",
                                            "string.rep",
                                            "string.byte",
                                            "string.pack",
                                            "string.unpack",
                                            "math.random",
                                            "math.log",
                                            "math.sin",
                                            "math.exp",
                                            "math.atan",
                                            "coroutine.wrap",
                                            "coroutine.create",
                                            "coroutine.resume",
                                            "coroutine.running",
                                            "coroutine.yield",
                                            "v[1]",
                                            "utf8.offset"};
};

/// Plays the scripts twice. Throws std::logic_error unless both matches go alike. Returns how many
/// ticks they lasted.
inline sim::Tick play_twice(const sim::Scripts& scripts) {
  std::vector<std::string> stories;
  sim::Tick ticks = 0;
  for (int time = 0; time < 2; ++time) {
    ScriptedMatch game(scripts);
    game.join().join(1, "Bob").match.set_buttons(0, sim::button::right | sim::button::jump);
    ticks = game.run(3).match.world().tick();
    stories.push_back(fmt::format("{} {}", game.match.world().hash(), game.failure()));
    for (const std::string& line : game.printed) stories.back() += line;
  }
  if (stories[0] != stories[1])
    throw std::logic_error("a script does not repeat: " + stories[0] + " / " + stories[1]);
  return ticks;
}

inline sim::Scripts random_game(std::span<const std::uint8_t> bytes) {
  const std::string abilities =
      RandomCalls(bytes.first(bytes.size() / 2)).body({{"player", "Self"}, {"world", "World"}});
  const std::string rules = RandomCalls(bytes.subspan(bytes.size() / 2)).body({{"room", "Room"}});
  // Each error costs so much of a turn that abilities fit only a few calls in one.
  return abilities_of(
      "if player.id == 0 then " + abilities.substr(0, abilities.rfind('\n', 500)) + " end", "",
      "function game.on_tick(room) " + rules + " end");
}

}  // namespace seamless::lua
