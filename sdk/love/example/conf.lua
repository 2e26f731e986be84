function love.conf(config)
  config.window.title = "Seamless party"
  config.window.width, config.window.height, config.window.resizable = 960, 540, true
  config.modules.audio = false
end
