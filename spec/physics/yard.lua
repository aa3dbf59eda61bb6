-- A floor with props on it.
local gait = require "gait"

local yard = {}

--- In place of `describe`. A build without Jolt skips such specs, unless CI is set.
function yard.describe(describe, pending, name, body)
  local can, reason = gait.world():can_have_props()
  if can or os.getenv "CI" then return describe(name, body) end
  pending(name .. ": " .. reason)
end

--- The floor's top is at y = 0.
function yard.new(options)
  local world = gait.world(options)
  return world, world:box { center = { 0, -0.5, 0 }, size = { 100, 1, 100 } }
end

--- A cube of 1 m and 20 kg, unless `keys` say otherwise.
function yard.crate(world, center, keys)
  local options = { center = center, mass = 20 }
  for key, value in pairs(keys or {}) do
    options[key] = value
  end
  return world:box(options)
end

--- A square of triangles, two to each of its cells, whose corners are at `height(x, z)`.
function yard.mesh(world, side, cells, height, keys)
  local options = keys or {}
  options.vertices, options.triangles = {}, {}
  for row = 0, cells do
    for column = 0, cells do
      local x, z = (column / cells - 0.5) * side, (row / cells - 0.5) * side
      table.insert(options.vertices, { x, height(x, z), z })
      local last = #options.vertices
      if row > 0 and column > 0 then
        table.insert(options.triangles, { last, last - cells - 2, last - 1 })
        table.insert(options.triangles, { last, last - cells - 1, last - cells - 2 })
      end
    end
  end
  return world:mesh(options)
end

function yard.level() return 0 end

yard.WEDGE = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 0, 1 }, { 1, 0, 1 }, { 0, 0.6, 0 }, { 0, 0.6, 1 } }

return yard
