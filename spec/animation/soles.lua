-- Measures the skinned vertices of a character's soles as they are drawn, knowing nothing of what
-- foot IK intends.
local core = require "gait.core"

local Soles = {}
Soles.__index = Soles

local TOUCHING = 0.004 -- metres above the ground
local TIE = 0.0001 -- of vertices this near the lowest, the stillest bears the weight
local FAR = 0.3 -- and of one vertex, if no other of its sole can be touching

--- The height of a point above the ground below it, square to that; or nil over a drop.
local function clearance_by_ray(hero, x, y, z)
  local down = hero.gravity_direction
  local lead = 0.03
  local hit =
    hero.world:raycast({ x - down.x * lead, y - down.y * lead, z - down.z * lead }, down, 1)
  return hit and hit.distance > 0 and (hit.distance - lead) * -hit.normal:dot(down) or nil
end

--- A vertex is listed once for each triangle or material that it is in.
local function distinct(hero, numbers)
  local at, seen, kept = core.drawn_vertices(hero, numbers), {}, {}
  for i, number in ipairs(numbers) do
    local key = ("%.4f %.4f %.4f"):format(table.unpack(at, 3 * i - 2, 3 * i))
    if not seen[key] then kept[#kept + 1] = number end
    seen[key] = true
  end
  return kept
end

--- `options.clearance(x, y, z)` is a point's distance from the ground, below 0 inside it. Without
--- it, rays are cast, and `depth` means nothing. `options.platform` is a body that the ground is.
function Soles.new(hero, options)
  local self = setmetatable({ hero = hero, feet = {}, numbers = {} }, Soles)
  self.platform = options and options.platform
  self.casts = not (options and options.clearance)
  self.clearance = options and options.clearance
    or function(x, y, z) return clearance_by_ray(hero, x, y, z) end
  for index, numbers in ipairs(core.sole_vertices(hero)) do
    local first = #self.numbers + 1
    numbers = distinct(hero, numbers)
    table.move(numbers, 1, #numbers, first, self.numbers)
    self.feet[index] = { first = first, last = #self.numbers }
  end
  return self:reset()
end

--- Each is the worst so far:
---
--- - `depth`: metres that a vertex was inside the ground;
--- - `slide`: m/s of the lowest vertex of a sole, while it touched the ground on two frames running;
--- - `rise`: m/s up or down of the middle of a sole.
---
--- `contacts` counts the frames on which a slide was measured, and `steps` the footfalls.
function Soles:reset()
  self.depth, self.slide, self.rise, self.contacts, self.steps = 0, 0, 0, 0, 0
  return self
end

local function into_platform(platform, points)
  local origin, undo, moved = platform.position, platform.rotation:inverse(), {}
  for i = 1, #points, 3 do
    local point = undo * (-origin + { table.unpack(points, i, i + 2) })
    moved[i], moved[i + 1], moved[i + 2] = point:unpack()
  end
  return moved
end

local function measure(self, foot, points, held, seconds)
  local heights, lowest, up, level = {}, nil, -self.hero.gravity_direction, 0
  local ux, uy, uz = up:unpack()
  for i = foot.first, foot.last do
    local x, y, z = points[3 * i - 2], points[3 * i - 1], points[3 * i]
    -- Rays are dear, and one shows whether the foot is anywhere near the ground.
    local is_far = self.casts and i > foot.first and heights[foot.first] > FAR
    heights[i] = not is_far and self.clearance(x, y, z) or math.huge
    level = level + (x * ux + y * uy + z * uz) / (foot.last - foot.first + 1)
    if not lowest or heights[i] < heights[lowest] then lowest = i end
  end
  self.depth = math.max(self.depth, -heights[lowest])
  if foot.level then self.rise = math.max(self.rise, math.abs(level - foot.level) / seconds) end
  local touches = heights[lowest] < TOUCHING
  if touches and foot.heights and foot.heights[lowest] < TOUCHING then
    local moved = math.huge
    for i = foot.first, foot.last do
      if heights[i] <= heights[lowest] + TIE and foot.heights[i] < TOUCHING then
        local was, k = self.held, 3 * i
        local dx, dy, dz = held[k - 2] - was[k - 2], held[k - 1] - was[k - 1], held[k] - was[k]
        local sunk = heights[i] - foot.heights[i]
        moved = math.min(moved, math.sqrt(math.max(dx * dx + dy * dy + dz * dz - sunk * sunk, 0)))
      end
    end
    self.slide, self.contacts = math.max(self.slide, moved / seconds), self.contacts + 1
  end
  if touches and foot.touches == false then self.steps = self.steps + 1 end
  foot.heights, foot.level, foot.touches = heights, level, touches
end

--- Draws the character, `seconds` after it was last drawn; by default, one tick.
function Soles:sample(seconds)
  local points = core.drawn_vertices(self.hero, self.numbers)
  local held = self.platform and into_platform(self.platform, points) or points
  for _, foot in ipairs(self.feet) do
    measure(self, foot, points, held, seconds or 1 / self.hero.world.tick_rate)
  end
  self.held = held
end

function Soles:run(input, seconds)
  local world = self.hero.world
  self.hero:set_input(input)
  for _ = 1, math.floor(seconds * world.tick_rate) do
    world:step()
    self:sample()
  end
  return self
end

return Soles
