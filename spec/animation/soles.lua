-- Measures the skinned vertices of a character's soles as they are drawn, knowing nothing of what
-- foot IK intends.
local core = require "gait.core"
local gait = require "gait"

local Soles = {}
Soles.__index = Soles

local TOUCHING = 0.004 -- metres above the ground
local LEVEL = 1e-4 -- and above the lowest vertex, within which others bear weight too
local ROUNDING = 1e-5 -- likewise, within which a pose's floats cannot say which is the lowest
local MIN_SPIN_RADIUS = 0.01 -- metres; vertices that are nearer together are one point
-- Metres above a vertex from which the ground is looked for: far, unless that is inside something.
local LEADS = { 0.15, 0.03 }

--- The height of a point above the ground below it, square to that; or nil over a drop.
local function clearance_by_ray(hero, down, x, y, z)
  for _, lead in ipairs(LEADS) do
    local hit =
      hero.world:raycast({ x - down.x * lead, y - down.y * lead, z - down.z * lead }, down, 1)
    if not hit or hit.distance > 0 then
      return hit and (hit.distance - lead) * -hit.normal:dot(down)
    end
  end
end

--- A vertex is listed once for each triangle or material that it is in.
local function distinct(hero, numbers)
  local at, seen, kept = core.drawn_vertices(hero, numbers), {}, {}
  for i, number in ipairs(numbers) do
    local key = ("%a %a %a"):format(table.unpack(at, 3 * i - 2, 3 * i))
    if not seen[key] then kept[#kept + 1] = number end
    seen[key] = true
  end
  return kept
end

--- `options.clearance(x, y, z)` is a point's distance from the ground, below 0 inside it. Without
--- it, rays are cast, and `depth` means nothing. `options.platform` is a body that the ground is.
--- `options.toward()` gives the way to the ground, if that may be a wall.
function Soles.new(hero, options)
  local self = setmetatable({ hero = hero, feet = {}, numbers = {} }, Soles)
  self.platform = options and options.platform
  self.toward = options and options.toward
  self.casts = not (options and options.clearance)
  self.clearance = options and options.clearance
    or function(x, y, z) return clearance_by_ray(hero, self:down(), x, y, z) end
  for index, numbers in ipairs(core.sole_vertices(hero)) do
    local first = #self.numbers + 1
    numbers = distinct(hero, numbers)
    table.move(numbers, 1, #numbers, first, self.numbers)
    self.feet[index] = { first = first, last = #self.numbers }
  end
  return self:reset()
end

function Soles:down() return self.toward and self.toward() or self.hero.gravity_direction end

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

local function is_near_a_body(world, foot, points)
  local x, y, z = table.unpack(points, 3 * foot.first - 2, 3 * foot.first)
  local furthest = 0
  for k = 3 * foot.first, 3 * foot.last, 3 do
    furthest =
      math.max(furthest, (points[k - 2] - x) ^ 2 + (points[k - 1] - y) ^ 2 + (points[k] - z) ^ 2)
  end
  return world:overlap_sphere({ x, y, z }, math.sqrt(furthest) + LEADS[1])[1] ~= nil
end

local function slid(self, foot, heights, index, held)
  local was, k = self.held, 3 * index
  local dx, dy, dz = held[k - 2] - was[k - 2], held[k - 1] - was[k - 1], held[k] - was[k]
  local sunk = heights[index] - foot.heights[index]
  return math.sqrt(math.max(dx * dx + dy * dy + dz * dz - sunk * sunk, 0))
end

--- How far the outermost of some vertices has gone round their middle, by least squares.
local function spun(self, indices, held, up)
  local middle, moment, inertia, radius = gait.vec(), 0, 0, 0
  local function at(points, index) return gait.vec(table.unpack(points, 3 * index - 2, 3 * index)) end
  for _, index in ipairs(indices) do
    middle = middle + at(held, index) / #indices
  end
  for _, index in ipairs(indices) do
    local arm = at(held, index) - middle
    moment = moment + arm:cross(at(held, index) - at(self.held, index)):dot(up)
    inertia, radius = inertia + arm:dot(arm), math.max(radius, arm:length())
  end
  return radius > MIN_SPIN_RADIUS and math.abs(moment) / inertia * radius or 0
end

--- That of the lowest vertex; or if it is more, the spin of those that were level with the lowest on
--- both frames. They cannot all be still, as a sole stretches where it bends.
local function furthest_slid(self, foot, heights, lowest, held, up)
  local now, before, of_lowest, level = heights[lowest], foot.heights[foot.lowest], math.huge, {}
  for i = foot.first, foot.last do
    if heights[i] <= now + ROUNDING and foot.heights[i] < TOUCHING then
      of_lowest = math.min(of_lowest, slid(self, foot, heights, i, held))
    end
    if heights[i] <= now + LEVEL and foot.heights[i] <= before + LEVEL then
      table.insert(level, i)
    end
  end
  return math.max(of_lowest, spun(self, level, held, up))
end

local function measure(self, foot, points, held, seconds)
  local heights, lowest, up, level = {}, nil, -self:down(), 0
  local ux, uy, uz = up:unpack()
  -- Rays are dear, and one query shows whether the foot is near anything.
  local is_far = self.casts and not is_near_a_body(self.hero.world, foot, points)
  for i = foot.first, foot.last do
    local x, y, z = points[3 * i - 2], points[3 * i - 1], points[3 * i]
    heights[i] = not is_far and self.clearance(x, y, z) or math.huge
    level = level + (x * ux + y * uy + z * uz) / (foot.last - foot.first + 1)
    if not lowest or heights[i] < heights[lowest] then lowest = i end
  end
  self.depth = math.max(self.depth, -heights[lowest])
  if foot.level then self.rise = math.max(self.rise, math.abs(level - foot.level) / seconds) end
  local touches = heights[lowest] < TOUCHING
  if touches and foot.heights and foot.heights[lowest] < TOUCHING then
    local moved = furthest_slid(self, foot, heights, lowest, held, up)
    self.slide, self.contacts = math.max(self.slide, moved / seconds), self.contacts + 1
  end
  if touches and foot.touches == false then self.steps = self.steps + 1 end
  foot.heights, foot.lowest, foot.level, foot.touches = heights, lowest, level, touches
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
