local gait = require "gait"

local SLOWEST_TURN = 5 -- °/s; a character that gains less on its target is not turning to it
local FIELD_OF_FIRE = 60 -- degrees to either side

--- Degrees to its target: the look direction, or where a movement type with independent look points.
local function turn_left(self, character)
  if character.facing_look then return character:turn_to_look() end
  return self.faces_target and character:turn_to_heading() or 0
end

local function line_of_fire(self, character)
  local turn = turn_left(self, character)
  if math.abs(turn) > math.max(self.max_angle, FIELD_OF_FIRE) then return character.forward end
  if character.facing_look then return character.look_direction end
  return turn == 0 and character.forward or character:direction_of(character.yaw + turn)
end

local function set_turning(self, character, angle)
  if angle or self.angle then character.animator.turning_to_use = angle ~= false end
  self.angle = angle
end

local function fire(self, character)
  set_turning(self, character, false)
  local item = character:item(self.slot)
  if not item then return end
  local origin = character.position + character.up * character.height * self.origin_height
  character:emit("used", item.name, origin, line_of_fire(self, character))
end

return gait.ability {
  summary = "Uses the equipped item of a slot, and sends `used` with the line to fire along.",
  start = "press",
  action = "use",
  concurrent = true,
  animator = { using = true },
  blocks = "idle",
  stops = "idle",

  params = {
    slot = { 1, type = "integer", min = 1, max = 64, help = "The slot whose item it uses." },
    duration = {
      0.5,
      min = 0,
      unit = "s",
      help = "How long it lasts, unless `use_complete` comes first.",
    },
    origin_height = {
      0.8,
      min = 0,
      help = "The height of the line of fire, as a fraction of the character's.",
    },
    max_angle = {
      15,
      min = 0,
      max = 180,
      unit = "°",
      help = "How nearly it has to face its target before it fires.",
    },
  },
  state = {
    faces_target = false,
    angle = false, -- until it fires: the degrees that were left to turn on the last tick
  },

  can_start = function(self, character)
    return character:item(self.slot), "there is no item in its slot"
  end,

  on_start = function(self, character)
    local item = character:item(self.slot)
    if not item then return character:stop(self, true) end
    character:override(self, "face_look", item.face_target)
    character:override(self, "use_root_motion_position", item.force_root_motion_position or nil)
    character:override(self, "use_root_motion_rotation", item.force_root_motion_rotation or nil)
    self.faces_target = item.face_target
    local angle = math.abs(turn_left(self, character))
    if angle <= self.max_angle then return fire(self, character) end
    set_turning(self, character, angle)
  end,

  update = function(self, character, dt)
    if self.angle then
      local angle = math.abs(turn_left(self, character))
      -- The turn that it asked for has shown by its third tick.
      local stuck = character:has_lasted(self, 2 * dt) and angle > self.angle - SLOWEST_TURN * dt
      self.angle = angle
      if angle > self.max_angle and not stuck then return end
      fire(self, character)
    end
    if character:has_lasted(self, self.duration) then character:stop(self) end
  end,

  on_stop = function(self, character) set_turning(self, character, false) end,

  events = {
    use_complete = function(self, character)
      if self.angle then fire(self, character) end
      character:stop(self)
    end,
    equipped = function(self, character, name, slot)
      if slot == self.slot then character:stop(self) end
    end,
  },
}
