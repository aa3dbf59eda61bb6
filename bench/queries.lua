-- Rays, sweeps and tree building, called from C, beside Embree and Jolt.
local embree = require "embree_driver"
local jolt = require "bench.jolt"
local levels = require "bench.levels"
local native = require "bench.native"

local PROBES = 20000
local REPEATS = 3 -- in each round, as these are short
local ENGINES = { Gait = native.engine, Embree = embree.engine, Jolt = jolt.engine }

---@class bench.Query
---@field label string
---@field kind "ray"|"sweep"
---@field height number of the origin above a standing point
---@field pitch number degrees below the horizontal
---@field distance number
---@field peers string[] the first is the one that the goal and the check of results are about
---@field goal string

---@type bench.Query[]
local QUERIES = {
  {
    label = "Ray 4 m down",
    kind = "ray",
    height = 1.5,
    pitch = 90,
    distance = 4,
    peers = { "Embree", "Jolt" },
    goal = "1×",
  },
  {
    label = "Ray 50 m across",
    kind = "ray",
    height = 1.5,
    pitch = 0,
    distance = 50,
    peers = { "Embree", "Jolt" },
    goal = "1×",
  },
  {
    label = "Capsule sweep 4 m",
    kind = "sweep",
    height = 0.9,
    pitch = 5,
    distance = 4,
    peers = { "Jolt" },
    goal = "4×",
  },
}

local function probes_for(query, points)
  local level, rise = math.sin(math.rad(90 - query.pitch)), -math.sin(math.rad(query.pitch))
  local probes = {}
  for i, at in ipairs(points) do
    local x, z = level * math.sin(i), level * math.cos(i)
    probes[i] =
      string.pack("fffffff", at[1], at[2] + query.height, at[3], x, rise, z, query.distance)
  end
  return table.concat(probes)
end

--- The percentage of distances that agree within a centimetre.
local function agreement(ours, theirs)
  local same = 0
  for at = 1, #ours, 4 do
    if math.abs(string.unpack("f", ours, at) - string.unpack("f", theirs, at)) < 0.01 then
      same = same + 1
    end
  end
  return 100 * same / (#ours // 4)
end

local function keep_least(times, name, seconds)
  times[name] = math.min(times[name] or math.huge, seconds)
end

local function measure_query(query, scenes, points, rounds)
  local probes, times, distances = probes_for(query, points), {}, {}
  for _ = 1, rounds * REPEATS do
    for _, name in ipairs { "Gait", table.unpack(query.peers) } do
      local seconds
      seconds, distances[name] = native.cast(scenes[name], query.kind, probes)
      keep_least(times, name, seconds / #points)
    end
  end
  times.agreement = agreement(distances.Gait, distances[query.peers[1]])
  return times
end

local function measure_level(level, rounds)
  local results, scenes = { build = {} }, {}
  for _ = 1, math.max(rounds, REPEATS) do
    for _, name in ipairs { "Gait", "Embree", "Jolt" } do
      local seconds
      scenes[name], seconds = native.build(ENGINES[name], level.vertices, level.indices)
      keep_least(results.build, name, seconds / #level.mesh.triangles)
    end
  end
  local points = levels.standing_points(level, PROBES)
  for _, query in ipairs(QUERIES) do
    results[query] = measure_query(query, scenes, points, rounds)
  end
  return results
end

local function add_rows(report, results, key, query)
  report:each(
    { label = query.label, format = "%s ns" },
    function(i) return results[i][key].Gait * 1e9 end
  )
  for rank, peer in ipairs(query.peers) do
    local row =
      { label = "… against " .. peer, format = "%s×", goal = rank == 1 and query.goal or nil }
    report:each(row, function(i) return results[i][key][peer] / results[i][key].Gait end)
  end
end

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  local results = {}
  for i, level in ipairs(options.levels) do
    results[i] = measure_level(level, options.rounds)
    collectgarbage()
  end
  for _, query in ipairs(QUERIES) do
    add_rows(report, results, query, query)
    local row = { label = "… within 1 cm of " .. query.peers[1], format = "%s%%" }
    report:each(row, function(i) return results[i][query].agreement end)
  end
  add_rows(
    report,
    results,
    "build",
    { label = "Building a tree, a triangle", peers = { "Embree", "Jolt" }, goal = "1×" }
  )
end
