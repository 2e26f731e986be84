// Scripts that never end, or never would in time. Each is the body of a function.
#pragma once

#include <array>
#include <string_view>

namespace seamless::lua {

struct Runaway {
  std::string_view name;
  std::string_view code;
  /// Part of the error that ends it.
  std::string_view verdict;
  /// It uses what abilities lack.
  bool is_for_rules_alone = false;
};

/// Counts stop these, so a replay meets the same end.
constexpr auto counted_runaways = std::to_array<Runaway>({
    {"loop", "while true do end", "instructions"},
    {"pcall", "while true do pcall(function() while true do end end) end", "instructions"},
    {"errors", "while true do pcall(error) end", "instructions"},
    {"handler", "local function f() while true do end end while true do xpcall(f, f) end",
     "instructions"},
    {"tail_calls", "local function f() return f() end f()", "instructions"},
    {"backtracking", "('a'):rep(40):find(('a*'):rep(40) .. 'b')", "instructions"},
    {"lazy_pattern", "('a'):rep(20000):match('.-.-.-b')", "instructions"},
    {"gsub", "local s = ('a'):rep(2000) while true do s:gsub('.', '%0') end", "instructions"},
    {"plain_find",
     "local s, t = ('a'):rep(6000), ('a'):rep(3000) .. 'b' while true do s:find(t, 1, true) end",
     "instructions"},
    {"empty_rep", "(''):rep(math.maxinteger)", "instructions"},
    {"move", "table.move({}, 1, math.maxinteger - 1, 2)", "instructions"},
    {"unpack", "table.unpack({}, 1, 1 << 40)", "instructions"},
    {"sparse_length", "local t = {} for i = 40, 0, -1 do t[1 << i] = 1 end table.insert(t, 1, 0)",
     "instructions"},
    {"sort", "local t = {} for i = 1, 500 do t[i] = -i end while true do table.sort(t) end",
     "instructions"},
    {"pairs", "local t = {} for i = 1, 500 do t[i] = i end while true do pairs(t) end",
     "instructions"},
    {"doubling", "local s = 'a' while true do s = s .. s end", "a string is over 64 KiB"},
    {"caught_doubling",
     "while true do pcall(function() local s = 'a' while true do s = s .. s end end) end",
     "a string is over 64 KiB"},
    {"printing", "while true do print('x') end", "instructions"},
    {"suggestions",
     "local name = ('x'):rep(5000) while true do pcall(function() return vec(0, 0)[name] end) end",
     "instructions"},
    {"coroutines",
     "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
     "instructions", true},
    {"short_coroutines", "while true do coroutine.wrap(function() end)() end", "instructions",
     true},
    {"late_close",
     "local meta = {} local guard = setmetatable({}, meta) meta.__close = function() while true do "
     "end end "
     "coroutine.wrap(function() local _ <close> = guard while true do end end)()",
     "instructions", true},
    {"length",
     "table.insert(setmetatable({}, { __len = function() return math.maxinteger - 1 end }), 1, 0)",
     "instructions", true},
    {"recursion", "local function f() return 1 + f() end f()", "holds over", true},
    {"hoard",
     "local t, s = {}, ('a'):rep(999) while true do for _ = 1, 500 do t[#t + 1] = s .. #t end "
     "room:wait() end",
     "holds over", true},
});

/// Here single instructions are slow, so only the stopwatch stops them.
constexpr auto slow_runaways = std::to_array<Runaway>({
    {"comparing_zeros",
     "local a = ('\\0'):rep(16000) a = a .. a .. a .. a local b = a .. '' while a <= b do end",
     "ms in one tick"},
    {"copying_arguments",
     "local function f(...) while true do select('#', ...) end end "
     "local t = {} for i = 1, 30000 do t[i] = i end f(table.unpack(t))",
     "ms in one tick", true},
    {"colliding_keys",
     "local t = {} for i = 1, 30000 do t[i * 32767 * 16383 * 8191] = true end while true do local "
     "_ = t[32767] end",
     "ms in one tick", true},
    {"emptied_table",
     "local t = {} for i = 1, 40000 do t[-i] = true end room:wait() for i = 1, 40000 do t[-i] = "
     "nil end "
     "room:wait() while true do next(t) end",
     "ms in one tick", true},
    {"garbage_at_the_limit",
     "local t, s = {}, ('a'):rep(900) for i = 1, 38000 do t[i] = {} if i % 9999 == 0 then "
     "room:wait() end end "
     "for i = 1, 1000 do t[-i] = s .. i end room:wait() while true do local _ = s .. s .. s .. s "
     "end",
     "ms in one tick", true},
});

}  // namespace seamless::lua
