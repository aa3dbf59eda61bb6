-- Costs for each character, body and triangle as their numbers grow. Equal figures mean linear growth.
local gait = require "gait"
local hills = require "bench.hills"
local measure = require "bench.measure"
local native = require "bench.native"
local new_folder = require "gait.spec.folder"

local COUNTS = { 1, 100, 1000, 10000, 100000 }
local TRIANGLES = { 1000, 10000, 100000, 1000000, 5000000 }
local PILES = { 100, 1000, 10000 }
local TICKS = 10

--- Its timer comes due on a tick that depends on the character, so that some do on every tick.
local TIMED = [[
local gait = require "gait"
return gait.ability {
  concurrent = true,
  on_start = function(self, character) gait.every(self, (10 + character.id % 10) / 60, "beat") end,
  timers = { beat = function() end },
}]]

local function each(count, action)
  return function()
    for i = 1, count do
      action(i)
    end
  end
end

local function place(index, count)
  local side = math.ceil(math.sqrt(count))
  return { index % side * 2, 0, index // side * 2 }
end

--- Takes figures for one size, by label, in µs for each of `count` things.
local function recorder(figures, count)
  return function(label, action, times)
    local cost = 1e6 * measure.once(action) / count / (times or 1)
    table.insert(figures, { label = label, value = cost, format = "%s µs" })
  end
end

local function add_bytes(figures, label, since, count)
  local bytes = (measure.heap_bytes() - since) / count
  table.insert(figures, { label = label, value = bytes, format = "%s B" })
end

local function character_figures(count)
  local folder <close> = new_folder { ["abilities/timed.lua"] = TIMED }
  local world, figures, crowd = gait.world { threads = 1, scripts = { folder.path } }, {}, {}
  local time = recorder(figures, count)
  local function spawn(i)
    crowd[i] = world:character {
      position = place(i, count),
      movement = "adventure",
      abilities = { "jump", "timed" },
    }
    crowd[i]:set_input("forward", 1)
  end
  world:box { center = { 0, -0.5, 0 }, size = { 2000, 1, 2000 } }
  spawn(0)
  crowd[0]:remove()
  local before = measure.heap_bytes()
  time("Spawning a character", each(count, spawn))
  world:step(TICKS)
  add_bytes(figures, "Its memory", before, count)
  time("Its tick, colliding, with a timer", function() world:step(TICKS) end, TICKS)
  time("Snapshot and restore", function() world:restore(world:snapshot()) end)
  folder:write("abilities/timed.lua", TIMED .. " -- changed")
  time("Reloading its script", function() assert(world:reload()) end)
  time("Removing it", each(count, function(i) crowd[i]:remove() end))
  return figures
end

local function pile_figures(count)
  local figures = {}
  local time = recorder(figures, count)
  for _, pile in ipairs { { "at one point", 0 }, { "in a square metre", 1 } } do
    local world, width = gait.world { threads = 1 }, pile[2]
    local function spawn()
      world:character { position = { width * math.random(), 0, width * math.random() } }
    end
    local function query() world:overlap_sphere({ 0, 1, 0 }, 50, { characters = true }) end
    world:box { center = { 0, -0.5, 0 }, size = { 2000, 1, 2000 } }
    math.randomseed(1)
    time("Spawning a character " .. pile[1], each(count, spawn))
    time("… its tick, in the first second", function() world:step(60) end, 60)
    time("… its part in a query that finds them all", query)
  end
  return figures
end

local function body_figures(count)
  local world, figures, bodies = gait.world { threads = 1 }, {}, {}
  local time = recorder(figures, count)
  local function add(i) bodies[i] = world:box { center = place(i, count), name = "crate" } end
  local function remove(i)
    bodies[i]:remove()
    assert(world:find "crate" == bodies[i + 1])
  end
  world:box({}):remove()
  time("Adding a named box", each(count, add))
  time("Removing the oldest, and finding the next by name", each(count, remove))
  return figures
end

--- The least µs for a tick of one of 100 walkers, who keep to the middle of the level.
local function walker_cost(world)
  for i = 1, 100 do
    local walker =
      world:character { position = { 0, 0.2, 0 }, yaw = 3.6 * i, collide_characters = false }
    walker:set_input("forward", 1)
  end
  world:step(30)
  return 1e6 * measure.best_of(6, native.thread_time, function() world:step(20) end) / 20 / 100
end

local function triangle_figures(wanted)
  local folder <close>, figures, world = new_folder {}, {}, gait.world { threads = 1 }
  local glb, count = hills(wanted)
  folder:write("hills.glb", glb)
  local before = measure.heap_bytes()
  local function import() world:mesh { file = folder.path .. "/hills.glb" } end
  recorder(figures, count)("Importing a triangle, and building its tree", import)
  add_bytes(figures, "Its memory", before, count)
  assert(world:bodies()[1].model)
  add_bytes(figures, "… with what is kept for drawing", before, count)
  table.insert(
    figures,
    { label = "A walker's tick", value = walker_cost(world), format = "%s µs" }
  )
  return figures
end

local function add_table(report, title, sizes, figures_for)
  local names = {}
  for column, size in ipairs(sizes) do
    names[column] = tostring(size):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", "")
  end
  local growth = report:table(title, names)
  for column, size in ipairs(sizes) do
    -- What the last size left is freed now, and not while this one is timed.
    measure.heap_bytes()
    for row, figure in ipairs(figures_for(size)) do
      growth.rows[row] = growth.rows[row] or { label = figure.label, format = figure.format }
      growth.rows[row][column] = figure.value
    end
  end
end

---@param report bench.Report
return function(report)
  add_table(report, "Bodies in the world", COUNTS, body_figures)
  add_table(report, "Triangles in the level", TRIANGLES, triangle_figures)
  add_table(report, "Characters in the world", COUNTS, character_figures)
  add_table(report, "Characters in a pile", PILES, pile_figures)
end
