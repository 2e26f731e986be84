-- Runs each function of each file NAME_test.lua.
function love.run()
  local passed, count = 0, 0
  for _, file in ipairs(love.filesystem.getDirectoryItems("")) do
    for name, test in pairs(file:match("_test%.lua$") and love.filesystem.load(file)() or {}) do
      local passes, failure = xpcall(test, debug.traceback, name:sub(1, 24))
      if not passes then print(name .. ": " .. failure) end
      passed, count = passed + (passes and 1 or 0), count + 1
    end
  end
  print(passed .. " of " .. count .. " passed")
  -- Some clients are still open, so LÖVE's way out is tested too.
  return function() return passed > 0 and passed == count and 0 or 1 end
end
