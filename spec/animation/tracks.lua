-- Measures drawn feet against the ground, by rays, knowing nothing of what foot IK intends.
local Tracks = {}
Tracks.__index = Tracks

local TOUCHING = 0.004 -- metres above where a joint rests

--- `feet` lists each foot's joints that can touch the ground. The character is standing on the level.
function Tracks.new(hero, feet)
  local self = setmetatable({ hero = hero, feet = {} }, Tracks)
  for index, names in ipairs(feet) do
    local foot = {}
    for place, name in ipairs(names) do
      foot[place] = { name = name, rest = self:clearance(hero:drawn_joint(name)) }
    end
    self.feet[index] = foot
  end
  self:reset()
  return self
end

function Tracks:reset()
  self.slide, self.gap, self.steps, self.planted = 0, 0, 0, 0
  for _, foot in ipairs(self.feet) do
    foot.slide = nil
  end
end

--- Square to the surface below.
function Tracks:clearance(point)
  local up = -self.hero.gravity_direction
  local hit = self.hero.world:raycast(point + up, -up, 3)
  return (hit.distance - 1) * hit.normal:dot(up)
end

--- A foot rolls from heel to toe, so it has slid by as much as its stillest touching joint has moved.
local function follow(self, foot)
  local hero, moved, lowest, is_flat = self.hero, nil, math.huge, true
  for _, joint in ipairs(foot) do
    local point = hero:drawn_joint(joint.name)
    local height = self:clearance(point) - joint.rest
    if self.frame then point = point - self.frame.position end
    if height < TOUCHING and joint.touched then
      local step = point - joint.touched
      moved = math.min(moved or math.huge, step:cross(hero.gravity_direction):length())
    end
    is_flat = is_flat
      and joint.last
      and ((point - joint.last):cross(hero.gravity_direction)):length() < 0.002
    joint.last = point
    joint.touched, lowest = height < TOUCHING and point or nil, math.min(lowest, height)
    is_flat = is_flat and (hero:joint(joint.name) - hero.position):dot(hero.up) < joint.rest
  end
  if moved and not foot.slide then self.steps = self.steps + 1 end
  foot.slide = moved and (foot.slide or 0) + moved
  self.slide = math.max(self.slide, foot.slide or 0)
  if is_flat then
    self.gap, self.planted = math.max(self.gap, math.abs(lowest)), self.planted + 1
  end
end

--- Steps the world, keeping the furthest that a foot slid in one step, and the largest gap between
--- the ground and a foot that is still, and that its clip has flat.
function Tracks:run(input, seconds)
  local world = self.hero.world
  self.hero:set_input(input)
  for _ = 1, math.floor(seconds * world.tick_rate) do
    world:step()
    for _, foot in ipairs(self.feet) do
      follow(self, foot)
    end
  end
  return self
end

return Tracks
