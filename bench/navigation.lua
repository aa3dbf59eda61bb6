-- A crowd that finds its way across a yard, in Gait and in DetourCrowd.
local Crowd = require "bench.crowd"
local Triangles = require "bench.triangles"
local data = require "gait.base.data"
local detour = require "detour_driver"
local gait = require "gait"
local measure = require "bench.measure"

local AREA_EACH, TICKS = 4, 60
local PLOT = 9 -- metres; each has a block
local NEAR = 1 -- metres from its destination, within which a character is given the next
local WARM_UP = 3 -- seconds, in which the first paths are found

--- Anticlockwise seen from above, or the other way for walls that face in.
local function add_walls(triangles, corners)
  for i, from in ipairs(corners) do
    local to = corners[i % #corners + 1]
    triangles:face {
      { from[1], 3, from[2] },
      { from[1], 0, from[2] },
      { to[1], 0, to[2] },
      { to[1], 3, to[2] },
    }
  end
end

--- A walled floor with blocks of 1 to 3 m, and a function that gives places clear of them.
local function yard(width)
  local triangles, blocks, random = Triangles.new(), {}, math.random
  triangles:face { { 0, 0, 0 }, { 0, 0, width }, { width, 0, width }, { width, 0, 0 } }
  add_walls(triangles, { { 0, 0 }, { width, 0 }, { width, width }, { 0, width } })
  for x = PLOT / 2, width - PLOT / 2, PLOT do
    for z = PLOT / 2, width - PLOT / 2, PLOT do
      local center = gait.vec(x + 4 * random() - 2, 0, z + 4 * random() - 2)
      local half, turn = gait.vec(0.5 + random(), 0, 0.5 + random()), 90 * random()
      local corners = {}
      for i, signs in ipairs { { -1, -1 }, { -1, 1 }, { 1, 1 }, { 1, -1 } } do
        local offset = gait.vec(signs[1] * half.x, 0, signs[2] * half.z)
        local corner = center + gait.quat({ 0, 1, 0 }, turn) * offset
        corners[i] = { corner.x, corner.z }
      end
      add_walls(triangles, corners)
      table.insert(blocks, { center = center, reach = half:length() + 0.6 })
    end
  end
  local function place()
    local point = gait.vec(1 + (width - 2) * random(), 0, 1 + (width - 2) * random())
    for _, block in ipairs(blocks) do
      if point:distance(block.center) < block.reach then return place() end
    end
    return point
  end
  return triangles, place
end

---@class bench.Navigators
---@field add fun(position: gait.Vec): any
---@field send fun(member: any, destination: gait.Vec)
---@field position fun(member: any): number, number, number
---@field step fun(ticks: integer)

---@return bench.Navigators
local function in_gait(triangles, description)
  local world = gait.world { threads = 1 }
  world:mesh { vertices = triangles.vertices, triangles = triangles.triangles }
  return {
    add = function(position)
      return world:character(data.merge({ position = position }, description))
    end,
    send = function(character, destination)
      character:ability("navigate").destination = destination
      character:start "navigate"
    end,
    position = function(character) return character:position_xyz() end,
    step = function(ticks) world:step(ticks) end,
  }
end

---@return bench.Navigators
local function in_detour(triangles, count, ...)
  local vertices, indices = triangles:pack()
  local crowd = detour.crowd(vertices, indices, count, ...)
  return {
    add = function(position) return detour.add(crowd, position:unpack()) end,
    send = function(agent, destination) assert(detour.send(crowd, agent, destination:unpack())) end,
    position = function(agent) return detour.position(crowd, agent) end,
    step = function(ticks) detour.step(crowd, ticks, 1 / TICKS) end,
  }
end

--- As Crowd.race needs. Each member goes through its own list of places.
---@param engine bench.Navigators
---@param trips gait.Vec[][]
local function crowd_of(engine, trips)
  local crowd, members, legs = { distance = 0, samples = 0, grounded = 0 }, {}, {}
  for i, places in ipairs(trips) do
    members[i], legs[i] = engine.add(places[1]), 2
    engine.send(members[i], places[2])
  end
  engine.step(WARM_UP * TICKS)
  function crowd.run_second()
    local starts = {}
    for i, member in ipairs(members) do
      starts[i] = gait.vec(engine.position(member))
      if starts[i]:distance(trips[i][legs[i]]) < NEAR then
        legs[i] = legs[i] % #trips[i] + 1
        engine.send(member, trips[i][legs[i]])
      end
    end
    local seconds = measure.once(function() engine.step(TICKS) end)
    for i, member in ipairs(members) do
      crowd.distance = crowd.distance + starts[i]:distance(gait.vec(engine.position(member)))
    end
    crowd.samples = crowd.samples + TICKS * #members
    return seconds / TICKS / #members
  end
  return crowd
end

local SCRIPTED =
  { movement = "adventure", abilities = { "navigate", table.unpack(Crowd.SCRIPTED.abilities) } }

-- The first is what the others are measured against.
local ENGINES = {
  { "DetourCrowd", function(level, count) return in_detour(level, count, 7, 3, 3) end },
  {
    "… at its lowest quality",
    function(level, count) return in_detour(level, count, 5, 2, 1) end,
  },
  { "Gait, scripted", function(level) return in_gait(level, SCRIPTED) end, goal = "2×" },
  { "Gait, the humanoid", function(level) return in_gait(level, { "humanoid" }) end },
}

---@param report bench.Report
---@param options bench.Options
return function(report, options)
  math.randomseed(options.seed)
  local level, place = yard(math.max(math.sqrt(AREA_EACH * options.characters), PLOT))
  local trips, makers = {}, {}
  for i = 1, options.characters do
    trips[i] = { place(), place(), place(), place(), place(), place() }
  end
  for i, engine in ipairs(ENGINES) do
    makers[i] = function() return crowd_of(engine[2](level, #trips), trips) end
  end
  local results = Crowd.race(makers, options.rounds, options.seconds)
  local title = ("Navigating, one for each %d m², from seed %d"):format(AREA_EACH, options.seed)
  local costs = report:table(title, { "a tick of one", "against DetourCrowd", "mean speed" })
  for i, engine in ipairs(ENGINES) do
    costs:add {
      1e6 * results[i].cost,
      results[1].cost / results[i].cost,
      results[i].speed,
      label = engine[1],
      format = { "%s µs", "%s×", "%s m/s" },
      goal = engine.goal,
    }
  end
end
