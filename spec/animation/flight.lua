-- A flight of stairs that climbs toward -Z, and how far any point is from its surface.
local Flight = {}
Flight.__index = Flight

local FOOT, WIDTH, LANDING = -3, 200, 40

local function add_boxes(self, world)
  for step = 1, self.steps do
    local depth = (self.steps - step) * self.run + LANDING
    world:box {
      center = { 0, step * self.rise / 2, FOOT - (step - 1) * self.run - depth / 2 },
      size = { WIDTH, step * self.rise, depth },
    }
  end
end

local function add_mesh(self, world)
  local vertices, triangles = {}, {}
  local function extend(y, z)
    table.insert(vertices, { -WIDTH / 2, y, z })
    table.insert(vertices, { WIDTH / 2, y, z })
    local last = #vertices
    if last == 2 then return end
    table.insert(triangles, { last - 3, last - 2, last })
    table.insert(triangles, { last - 3, last, last - 1 })
  end
  for step = 1, self.steps do
    extend((step - 1) * self.rise, FOOT - (step - 1) * self.run)
    extend(step * self.rise, FOOT - (step - 1) * self.run)
  end
  extend(self.steps * self.rise, self.head - LANDING)
  world:mesh { vertices = vertices, triangles = triangles }
end

--- On the world's floor. `foot` and `head` are the Z of its first and last risers.
function Flight.new(world, rise, run, steps, as_mesh)
  local self = setmetatable({ rise = rise, run = run, steps = steps, foot = FOOT }, Flight)
  self.head, self.height = FOOT - (steps - 1) * run, steps * rise
  local add = as_mesh and add_mesh or add_boxes
  add(self, world)
  return self
end

--- Outside it, the height above the tread below. Inside, minus the distance to the nearest air.
function Flight:clearance(y, z)
  local step = math.max(0, math.min(self.steps, math.ceil((FOOT - z) / self.run)))
  local nearest = step * self.rise - y
  if nearest <= 0 then return -nearest end
  for lower = step - 1, math.max(step - 3, 0), -1 do
    local up, out = math.max(0, lower * self.rise - y), FOOT - lower * self.run - z
    nearest = math.min(nearest, math.sqrt(up * up + out * out))
  end
  return -nearest
end

return Flight
