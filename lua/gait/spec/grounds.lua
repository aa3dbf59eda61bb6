-- Ready-made ground for specs. On each, a character at the origin stands on the level, facing the feature.
local api = require "gait.authoring.scripts.api"

local SIZE = 400

---@class gait.Ground
---@field options table<string, number> with their defaults
---@field build fun(world: gait.World, options: table<string, number>)

--- A block whose top is at `top`, between two distances ahead of the origin.
local function slab(world, top, from, to)
  world:box {
    center = { 0, (top + math.min(top, 0) - 1) / 2, -(from + to) / 2 },
    size = { SIZE, math.max(top, 0) + 1, to - from },
  }
end

local function floor(world) slab(world, 0, -SIZE / 2, SIZE / 2) end

---@type table<string, gait.Ground>
return {
  empty = { options = {}, build = function() end },
  flat = { options = {}, build = floor },

  slope = {
    options = { degrees = 20, distance = 2 },
    build = function(world, options)
      local tilt = api.quat({ 1, 0, 0 }, options.degrees)
      slab(world, 0, -SIZE / 2, options.distance)
      world:box {
        center = api.vec(0, 0, -options.distance) + tilt * api.vec(0, -0.5, -50),
        size = { 100, 1, 100 },
        rotation = tilt,
      }
    end,
  },

  stairs = {
    options = { rise = 0.2, run = 0.3, steps = 10, distance = 2 },
    build = function(world, options)
      slab(world, 0, -SIZE / 2, options.distance)
      for step = 1, options.steps do
        local from = options.distance + (step - 1) * options.run
        slab(world, step * options.rise, from, step < options.steps and from + options.run or SIZE)
      end
    end,
  },

  ledge = {
    options = { drop = 5, distance = 2 },
    build = function(world, options)
      slab(world, 0, -SIZE / 2, options.distance)
      slab(world, -options.drop, -SIZE / 2, SIZE / 2)
    end,
  },

  wall = {
    options = { height = 4, distance = 2 },
    build = function(world, options)
      floor(world)
      slab(world, options.height, options.distance, options.distance + 1)
    end,
  },

  planet = {
    options = { radius = 10 },
    build = function(world, options)
      world:sphere { center = { 0, -options.radius, 0 }, radius = options.radius }
    end,
  },
}
