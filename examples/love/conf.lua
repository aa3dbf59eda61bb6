-- luacheck: globals love
---@diagnostic disable: undefined-global
function love.conf(settings)
  local has_window = arg[2] ~= "--no-window"
  settings.modules.window, settings.modules.graphics = has_window, has_window
  settings.modules.audio = false
  settings.window.title = "Gait in LÖVE"
end
