function love.conf(config)
  for _, module in ipairs { "audio", "graphics", "joystick", "window" } do config.modules[module] = false end
end
