-- A height field's memory, walkers on it against the same ground as a mesh, and casts across a vast one.
local Crowd = require "bench.crowd"
local gait = require "gait"
local levels = require "bench.levels"
local measure = require "bench.measure"
local native = require "bench.native"

local SIDE, SPACING = 257, 0.5
local VAST_SIDE, CASTS = 4097, 10000

--- Hills as a height field's options, and as those of a mesh with the same triangles.
local function hills()
  local heights, vertices, triangles = {}, {}, {}
  for i = 1, SIDE * SIDE do
    local column, row = (i - 1) % SIDE, (i - 1) // SIDE
    heights[i] = levels.hill_height(column * SPACING, row * SPACING)
    vertices[i] = { column * SPACING, heights[i], row * SPACING }
    if column < SIDE - 1 and row < SIDE - 1 then
      table.insert(triangles, { i, i + SIDE, i + SIDE + 1 })
      table.insert(triangles, { i, i + SIDE + 1, i + 1 })
    end
  end
  return { heights = heights, columns = SIDE, spacing = SPACING }, {
    vertices = vertices,
    triangles = triangles,
  }
end

local function add_memory(report, field)
  local world = gait.world {}
  local before = measure.heap_bytes()
  local body = world:heightfield(field)
  local bytes = measure.heap_bytes() - before
  body:remove()
  report:add {
    label = "Memory, a sample of a height field",
    overall = bytes / #field.heights,
    format = "%s B",
    goal = "5 B",
  }
end

local function add_walkers(report, options, field, mesh)
  local spawns, width = {}, (SIDE - 1) * SPACING
  math.randomseed(options.seed)
  for i = 1, options.characters do
    local x, z = width * (0.2 + 0.6 * math.random()), width * (0.2 + 0.6 * math.random())
    spawns[i] = { x, levels.hill_height(x, z) + 0.2, z }
  end
  local results = Crowd.race({
    field = function() return Crowd.new({}, { heightfield = field, bottom = -5 }, spawns) end,
    mesh = function() return Crowd.new({}, { mesh = mesh, bottom = -5 }, spawns) end,
  }, options.rounds, options.seconds)
  report:add {
    label = "Bare on a height field, as a cost against the same ground as a mesh",
    overall = results.field.cost / results.mesh.cost,
    format = "%s×",
    goal = "1×",
  }
end

--- Its rows repeat, so that they take little memory in Lua.
local function vast_world()
  local period, rows = 256, {}
  for z = 1, VAST_SIDE do
    rows[z] = rows[z - period] or {}
    for x = #rows[z] + 1, VAST_SIDE do
      rows[z][x] = 30 * math.sin(x / 90) * math.cos(2 * math.pi * z / period)
    end
  end
  local world = gait.world {}
  world:heightfield { heights = rows }
  return world
end

--- Each cast skims the hilltops, on its way from one random place to another.
local function add_casts(report, options)
  local world, origins, directions = vast_world(), {}, {}
  local function place(y) return gait.vec(VAST_SIDE * math.random(), y, VAST_SIDE * math.random()) end
  for i = 1, CASTS do
    origins[i] = place(33)
    directions[i] = place(20) - origins[i]
  end
  local casts = {
    { "A ray", function(i) world:raycast(origins[i], directions[i], 2 * VAST_SIDE) end },
    {
      "A sphere",
      function(i) world:spherecast(origins[i], 0.35, directions[i], 2 * VAST_SIDE) end,
    },
  }
  for _, cast in ipairs(casts) do
    local seconds = measure.best_of(options.rounds, native.thread_time, function()
      for i = 1, CASTS do
        cast[2](i)
      end
    end)
    report:add {
      label = ("%s across a height field of %d² samples, from Lua"):format(cast[1], VAST_SIDE),
      overall = seconds / CASTS * 1e6,
      format = "%s µs",
    }
  end
end

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  local field, mesh = hills()
  add_memory(report, field)
  add_walkers(report, options, field, mesh)
  add_casts(report, options)
end
