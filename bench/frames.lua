-- Where the time of the window's frame goes, at 1280 by 720, in small scenes and large ones.
--
--   xvfb-run -a -s "-screen 0 1280x720x24" ./dev lua bench/frames.lua [FRAMES [CASE]]
--
-- With GALLIUM_NOOP=true, Mesa draws nothing, which leaves what Gait itself spends on drawing.
local Loop = require "gait.tools.host.loop"
local Report = require "bench.report"
local Screen = require "gait.tools.host.screen"
local demo = require "gait.demo"
local hills = require "bench.hills"
local new_folder = require "gait.spec.folder"
local scenes = require "gait.world.scene"
local windows = require "gait.window"

local FRAMES, ONLY_CASE = math.tointeger(tonumber(arg[1] or 300)), tonumber(arg[2])
local WARM_UP = 30 -- frames, which take in the first shaders and the check that follows a load
local ONE_TICK = 1.0001 / 60

--- Humanoids two metres apart, ahead of the player, who walks after them.
local CROWD = [[
return require("gait").scene {
  demo = { { 3600, forward = 0.5 } },
  setup = function(world)
    world:mesh { file = "hills.glb" }
    local player = world:character { "humanoid", position = { 0, 1, 0 }, input_map = "default" }
    world:camera { character = player, view = "adventure" }
    for i = 2, %d do
      local position = { i %% 15 * 2 - 14, 1, -2 - i // 15 * 2 }
      world:character({ "humanoid", position = position }):set_input("forward", 0.5)
    end
  end,
}]]

local CASES = {
  { label = "The playground" },
  { label = "… anti-aliased, with soft shadows", smooth = true },
  { label = "… with the workbench open", workbench = true },
  { label = "200 humanoids, on 10,000 triangles", characters = 200, triangles = 1e4 },
  { label = "… with the workbench open", characters = 200, triangles = 1e4, workbench = true },
  { label = "One humanoid, on 1,000,000", characters = 1, triangles = 1e6 },
}

local COLUMNS = { "ticks", "poses", "HUD", "drawing", "in all", "one in 20 is over" }

--- Seconds of the present frame, by part.
local spent = {}

--- Has the calls of a method charged to a part.
local function charge(methods, name, part)
  local method = methods[name]
  methods[name] = function(...)
    local start = windows.clock()
    method(...)
    spent[part] = spent[part] + windows.clock() - start
  end
end

local function scene_of(case, folder)
  if not case.characters then return scenes.locate "playground" end
  folder:write("hills.glb", (hills(case.triangles)))
  return folder:write("crowd.lua", CROWD:format(case.characters))
end

--- Returns the milliseconds of each part, and then of the whole.
local function time_frame(loop, window)
  local start = windows.clock()
  spent.poses, spent.drawing = 0, 0
  assert(loop:advance(ONE_TICK))
  local ticks = windows.clock() - start
  loop:draw()
  window:present()
  local whole = windows.clock() - start
  local hud = whole - ticks - spent.poses - spent.drawing
  return { 1e3 * ticks, 1e3 * spent.poses, 1e3 * hud, 1e3 * spent.drawing, 1e3 * whole }
end

--- Returns the mean of each part and of the whole, and the whole's 95th percentile.
local function time_case(screen, case)
  local folder <close> = new_folder {}
  local loop = Loop.new(screen, scene_of(case, folder), { threads = 1 })
  assert(loop:advance(0) and not loop.game.fault, loop.game.fault)
  loop.bench:show(case.workbench or false)
  screen.smooth = case.smooth or false
  local player, means, wholes = demo.new(loop.game.world), {}, {}
  for frame = 1 - WARM_UP, FRAMES do
    player:advance()
    local parts = time_frame(loop, screen.window)
    for i = 1, frame > 0 and #parts or 0 do
      means[i], wholes[frame] = (means[i] or 0) + parts[i] / FRAMES, parts[#parts]
    end
  end
  assert(loop:close() and not loop.game.fault, loop.game.fault)
  table.sort(wholes)
  table.insert(means, wholes[math.ceil(0.95 * FRAMES)])
  return means
end

local screen <close> = assert(Screen.open {})
assert(screen.window:refresh_rate(), "this needs a display: try it under xvfb-run")
local methods = getmetatable(screen.window).__index
charge(methods, "compose", "poses")
charge(methods, "render", "drawing")
charge(methods, "present", "drawing")

local figures = Report.new({}):table("A frame", COLUMNS)
for number, case in ipairs(CASES) do
  if number == (ONLY_CASE or number) then
    figures:add { label = case.label, format = "%s ms", table.unpack(time_case(screen, case)) }
    collectgarbage()
  end
end
print(figures:markdown(false))
