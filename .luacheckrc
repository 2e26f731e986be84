std = "lua54"
read_globals = { "vec" }
max_line_length = 120
-- It only declares.
files["lua/editor"] = { ignore = { "121", "212", "241" }, max_line_length = false }
files["sdk/love"] = { std = "luajit+love" }
