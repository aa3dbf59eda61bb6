-- A monkey that roams a level with the athlete's abilities, in their own order. Every so often it
-- is put somewhere new, facing a wall of the level's or a prop, so that each of them gets its turn.
local Monkey = require "spec.abilities.monkey"
local data = require "gait.base.data"
local gait = require "gait"

local vec = gait.vec

local Rover = setmetatable({}, Monkey)
Rover.__index, Rover.__close = Rover, Monkey.__close

local TICKS_IN_A_VISIT, TICKS_TO_SETTLE = 25, 4
local ALOFT, AWAY = vec(0, 300, 0), vec(0, -300, 0) -- the level; props that are not in use

-- A prop's `at` is from the character's feet, with -Z ahead. Its `button` is pressed often.
-- stylua: ignore
local PROPS = {
  { button = "jump" },
  { button = "jump", at = { 0, 0.5, -1.3 }, size = { 3, 1, 0.3 } },
  { button = "jump", at = { 0, 0.8, -1.7 }, size = { 3, 1.6, 2 } },
  { button = "jump", at = { 0, 1.2, -1.5 }, size = { 3, 2.4, 2 }, drop = 0.6 },
  { button = "jump", at = { 0.8, 3, -5 }, size = { 0.4, 6, 12 }, drop = 2, speed = 8 },
  { button = "crouch", speed = 8 },
  { button = "roll" },
  { button = "dash" },
  { button = "fly" },
  { button = "jump", drop = 5 },
  { button = "interact", horse = true },
  { at = { 0, 2, -1.5 }, size = { 2, 4, 2 }, layer = "climbable" },
  { at = { 0, 2, -1 }, size = { 0.8, 5, 0.4 }, layer = "ladder", trigger = true },
  { at = { 0, 0, -2 }, size = { 9, 4, 9 }, layer = "water", trigger = true },
  { at = { 0, 0, -1 }, size = { 2, 1, 1 }, layer = "launch_pad", trigger = true },
  { at = { 0, 1, -1.5 }, size = { 2, 2, 1 }, layer = "bumper", trigger = true },
}
local BUTTONS = { "jump", "crouch", "dash", "roll", "fly", "interact", "sprint", "aim" }

--- `level` has the keys of a mesh.
function Rover.new(seed, level)
  local self = setmetatable(Monkey.new(seed), Rover)
  self.level = data.merge({ name = "level", position = ALOFT }, level)
  self:save_files(0)
  return self
end

function Rover:ability_list()
  local list = {}
  for place, ability in ipairs(gait.world({}):character({ "athlete", rig = false }).abilities) do
    list[place] = ability.name
  end
  table.insert(list, "clumsy")
  return list
end

function Rover:world()
  local world = Monkey.world(self, 30)
  world:mesh(self.level)
  return world
end

function Rover:furnished_world()
  local world = self:world()
  world:box { center = { 0, -0.5, 0 }, size = { 4000, 1, 4000 } }
  for index, prop in ipairs(PROPS) do
    local options = { name = "prop " .. index, center = AWAY, moving = true }
    options.size, options.layer, options.trigger = prop.size, prop.layer, prop.trigger
    if prop.size then world:box(options) end
  end
  world:character { "subject", name = "player" }
  world:character { "horse", name = "horse", position = { 9, 0, 9 }, rig = false }
  return world
end

--- A place to stand on the level, on any of its floors.
local function find_floor(world, player, roll)
  local level = world:find "level"
  local low, high = level:bounds()
  for _ = 1, 5000 do
    local size = (high - low) / 1000
    local from = ALOFT
      + low
      + vec(size.x * roll(1000), size.y * roll(1000) + 2, size.z * roll(1000))
    local hit = world:raycast(from, { 0, -1, 0 }, 100)
    local place = hit and hit.body == level and hit.normal.y > 0.9 and hit.point + vec(0, 0.05, 0)
    if place and player:fits(place, 1.8) then return place end
  end
  error "the level has nowhere to stand"
end

local function begin_visit(world, index, roll)
  local player, prop = world:find "player", PROPS[index]
  for other, known in ipairs(PROPS) do
    if known.size then world:find("prop " .. other):teleport(AWAY) end
  end
  local place, turn = find_floor(world, player, roll), gait.quat({ 0, -1, 0 }, roll(360))
  local ahead = turn * vec(0, 0, -1)
  local wall = world:raycast(place + vec(0, 0.6, 0), ahead, 15)
  if wall and not prop.size and not prop.speed and not prop.horse then
    place = place + ahead * math.max(wall.distance - 1, 0)
  end
  if prop.size then
    local body = world:find("prop " .. index)
    body:teleport(place + turn * vec(prop.at), turn)
    body.velocity = vec(roll(3) - 2, 0, roll(3) - 2) * 0.3
  end
  world:find("horse"):teleport(prop.horse and place + turn * vec(1.2, 0.1, 0) or { 9, 0, 9 })
  player:stop("fly", true)
  player:teleport(place + vec(0, prop.drop or 0, 0), player:yaw_of(ahead))
  player.look_yaw, player.velocity = player.yaw, ahead * (prop.speed or 0)
  player:clear_input()
  player:set_input { forward = 1, sprint = prop.speed ~= nil }
end

function Rover:play(world)
  local roll, player = Monkey.dice(self.seed, world.tick), world:find "player"
  local index = world.tick // TICKS_IN_A_VISIT % #PROPS + 1
  if world.tick % TICKS_IN_A_VISIT == 0 then begin_visit(world, index, roll) end
  if world.tick % TICKS_IN_A_VISIT < TICKS_TO_SETTLE then return world:step() end
  local button = PROPS[index].button
  if button and roll(3) == 1 then player:set_input(button, not player:held(button)) end
  if roll(12) == 1 then player:set_input(BUTTONS[roll(#BUTTONS)], roll(2) == 1) end
  if roll(25) == 1 then player:set_input { horizontal = roll(3) - 2, forward = roll(3) - 2 } end
  for _, ability in ipairs(player.abilities) do
    if player:active(ability) and roll(50) == 1 then player:stop(ability, true) end
  end
  if roll(10) == 1 then player:why(player.abilities[roll(#player.abilities)]) end
  world:step()
end

return Rover
