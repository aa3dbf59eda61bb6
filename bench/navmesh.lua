-- Building navmeshes, searching them, and the ticks on which a thousand characters ask at once.
local data = require "gait.base.data"
local gait = require "gait"
local levels = require "bench.levels"
local measure = require "bench.measure"
local native = require "bench.native"

local ASKERS, TICKS = 1000, 240
local RADIUS = 200 -- metres from a level's first standing point: the most that can be asked for

local function world_of(level)
  local world = gait.world {}
  world:mesh(level.mesh)
  return world
end

--- Of all the tiles within the radius, less the time to list their edges.
local function time_to_build(level, center)
  local walker = world_of(level):character { position = center }
  local function list() walker:navmesh_edges(RADIUS) end
  return measure.once(list) - measure.once(list)
end

local function time_to_search(level, points, rounds)
  local walker = world_of(level):character {}
  local seconds = measure.best_of(rounds + 1, native.thread_time, function()
    for index, point in ipairs(points) do
      walker:teleport(point)
      walker:path_to(points[index % #points + 1])
    end
  end)
  return seconds / #points
end

--- The worst tick against the median. Each round replays the same ticks, and the first one builds.
local function burst(level, points, rounds)
  local world, best = world_of(level), {}
  for _, point in ipairs(points) do
    world:character { "humanoid", position = point }
  end
  world:step(30)
  local saved = world:snapshot()
  for _ = 0, math.min(rounds, 2) do
    world:restore(saved)
    for index, walker in ipairs(world:characters()) do
      walker:ability("navigate").destination = points[index % #points + 1]
      walker:start "navigate"
    end
    for tick = 1, TICKS do
      best[tick] = math.min(best[tick] or math.huge, measure.once(function() world:step() end))
    end
  end
  table.sort(best)
  return best[TICKS] / best[TICKS // 2]
end

--- Of a vast level, those that are near its middle.
local function standing_points(level)
  local near = {}
  for _, triangle in ipairs(level.mesh.triangles) do
    local corners = level.mesh.vertices
    if gait.vec(corners[triangle[1]]):distance(corners[triangle[2]]) < RADIUS then
      near[#near + 1] = triangle
    end
  end
  local middle = data.merge({}, level)
  middle.mesh = { vertices = level.mesh.vertices, triangles = near }
  return levels.standing_points(middle, ASKERS)
end

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  for _, level in ipairs(options.levels) do
    local points = standing_points(level)
    local function add(label, value, format, goal)
      report:add { label = label:format(level.name), overall = value, format = format, goal = goal }
    end
    add("Building the navmesh of %s", time_to_build(level, points[1]) * 1e3, "%s ms")
    add("A path across %s, from Lua", time_to_search(level, points, options.rounds) * 1e6, "%s µs")
    add(
      "The worst tick against the median, as 1,000 humanoids ask for paths across %s",
      burst(level, points, options.rounds),
      "%s×",
      "4×"
    )
  end
end
