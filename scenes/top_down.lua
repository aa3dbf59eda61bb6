-- A walled yard, with targets that light up when the character turns to face them.
local gait = require "gait"
local scenery = require "lib.scenery"
local stage = require "lib.stage"
local tour = require "lib.tour"

local colors = scenery.colors
local START = { 0, 0.03, 3 }
local TARGETS = { { -8, -6 }, { 8, -6 }, { 8, 6 }, { -8, 6 } }
local REACH, ARC = 6, 8 -- metres, and degrees to either side

local GUARDS = { { { -3, -3 }, { 3, -3 }, { 3, -7 }, { -3, -7 }, color = colors.plum } }

local function build_yard(world)
  local function wall(at, size) scenery.block(world, { at = at, size = size, color = colors.slate }) end
  scenery.ground(world, 90)
  scenery.block(world, { at = { 0, -0.48, 0 }, size = { 22, 0.5, 18 }, color = colors.sand })
  for side = -1, 1, 2 do
    wall({ 0, 0, 9.3 * side }, { 23.2, 1, 0.6 })
    wall({ 11.3 * side, 0, 0 }, { 0.6, 1, 18 })
    scenery.block(world, { at = { 8.5 * side, 0, 0 }, size = { 2, 0.9, 2 }, color = colors.teal })
    scenery.trees(world, { { 16 * side, -8 }, { 17 * side, 4 }, { 7 * side, -14 } })
  end
  scenery.block(world, { at = { 0, 0, -5 }, size = { 3, 0.9, 1.4 }, color = colors.coral })
  for index, place in ipairs(TARGETS) do
    local center = { place[1], 0.7, place[2] }
    world:sphere { name = "target " .. index, center = center, radius = 0.7, color = colors.stone }
  end
end

local function faces(character, place)
  local yaw, distance = stage.way_to(character, place)
  return distance < REACH and math.abs(gait.yaw.delta(character.yaw, yaw)) < ARC
end

local function light_targets(self, hero)
  for index, place in ipairs(TARGETS) do
    if not self.lit[index] and faces(hero, place) then
      self.lit[index] = true
      hero.world:find("target " .. index).color = colors.amber
      hero.camera:shake(0.3, 0.25)
    end
  end
end

--- A step of the demo: walks to one place while pointing the right stick at a target.
local function strafe_to(place, target)
  return tour.walk_to(place, function(player)
    local x, y = gait.yaw.rotate(0, 1, stage.way_to(player, TARGETS[target]) - player.look_yaw)
    return { face_x = x, face_y = y }
  end)
end

return gait.scene {
  summary = "Top Down movement and its view, in a yard of targets.",
  help = {
    "Top Down: come near each ball and face it, to light it.",
    "WASD  move    Cursor or arrows  face    Space  jump    Shift  sprint",
    "Tab  face the pointer, or the way of travel",
  },
  actions = { "switch" },
  state = { legs = {}, lit = {} },

  setup = function(world)
    build_yard(world)
    stage.populate(world, GUARDS)
  end,

  spawn = function(self, world, number)
    local hero = world:character {
      "humanoid",
      name = stage.name_for(number),
      position = START,
      movement = "top_down",
      input_map = "top_down",
    }
    hero:bind("switch", { "key:tab", "pad:start" })
    world:camera { character = hero, view = { "top_down", distance = 20 } }
    return hero
  end,

  update = function(self, world)
    for _, hero in ipairs(world:players()) do
      if hero:pressed "switch" then
        hero.movement.face = hero.movement.face == "pointer" and "travel" or "pointer"
      end
      light_targets(self, hero)
    end
    stage.patrol(world, GUARDS, self.legs)
    stage.rescue_players(world, START)
  end,

  demo = {
    strafe_to({ -5, -2 }, 1),
    strafe_to({ 5, -1.5 }, 2),
    strafe_to({ 5, 3 }, 3),
    strafe_to({ -5, 4 }, 4),
    tour.walk_to { 0, 0 },
    { 1, ["mouse:cursor_x"] = 0.5, ["mouse:cursor_y"] = -0.1 },
  },
}
