-- Works every key and widget of a workbench at random, while it is recorded.
local yard = require "spec.workbench.yard"

local KEYS = { "w", "a", "space", "left_shift", "tab", "v", "f3", "f4", "f5", "f6", "f7", "f8" }
local COMMANDS = { "hero:impulse(0, 4, 0)", "world", "hero.abilities", "camera.view", "hero.motor" }

--- These write files.
local SPARED = { record = true, spec = true, keep = true }

local function pick(list) return list[math.random(#list)] end

local function use_widget(session)
  local region = pick(session.bench.ui.pointer.regions)
  if not region then return session:press "f2" end
  local function point()
    local x, y = region.x + math.random() * region.width, region.y + math.random() * region.height
    session:send("motion", 3, 1, x, y)
  end
  point()
  if SPARED[(session.bench.ui.pointer:find "id" or {}).id] then return end
  local button = pick { "mouse:left", "mouse:left", "mouse:right", "mouse:wheel" }
  session:send("mouse", button, button == "mouse:wheel" and pick { -2, 1 } or 1)
  point()
  session:send("mouse", button, 0)
  session.loop.devices:capture(false)
end

--- Gives the hash of the last tick played, and that which the recording replays to.
return function(session, path, seed, moves)
  math.randomseed(seed)
  local bench, hash = session.bench, session.world:hash()
  local step = session.game.step_world
  function session.game.step_world(world)
    step(world)
    hash = world:hash()
  end
  bench.play_capture:start(path)
  session:press "f2"
  for _ = 1, moves do
    local kind = math.random(10)
    if kind <= 5 then
      use_widget(session)
    elseif bench.console.open then
      session:enter(pick(COMMANDS))
      session:press "escape"
    else
      session:press(pick(KEYS), math.random(12))
    end
    session:frames()
    bench:draw()
    bench:draw_hint()
  end
  bench.play_capture:stop()

  return hash, yard.replay(path, { on_error = function() end }):hash()
end
