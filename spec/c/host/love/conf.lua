-- luacheck: globals love
function love.conf(settings)
  for name in pairs(settings.modules) do
    settings.modules[name] = false
  end
end
