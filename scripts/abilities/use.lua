local gait = require "gait"

local SLOWEST_TURN = 5 -- °/s; a character that gains less on its look direction is not turning to it
local FIELD_OF_FIRE = 60 -- degrees to either side

local function angle_left(character)
  return character.facing_look and math.abs(character:turn_to_look()) or 0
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
  local by_look = character.facing_look
    and angle_left(character) <= math.max(self.max_angle, FIELD_OF_FIRE)
  character:emit(
    "used",
    item.name,
    origin,
    by_look and character.look_direction or character.forward
  )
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
      help = "The height of the line of fire, as a share of the character's.",
    },
    max_angle = {
      15,
      min = 0,
      max = 180,
      unit = "°",
      help = "How nearly it has to face the look direction before it fires.",
    },
  },
  -- Until it fires: the degrees that were left to turn on the last tick.
  state = { angle = false },

  can_start = function(self, character)
    return character:item(self.slot), "there is no item in its slot"
  end,

  on_start = function(self, character)
    local item = character:item(self.slot)
    if not item then return character:stop(self, true) end
    character:override(self, "face_look", item.face_target)
    character:override(self, "use_root_motion_position", item.force_root_motion_position or nil)
    character:override(self, "use_root_motion_rotation", item.force_root_motion_rotation or nil)
    if angle_left(character) <= self.max_angle then return fire(self, character) end
    set_turning(self, character, angle_left(character))
  end,

  update = function(self, character, dt)
    if self.angle then
      local angle = angle_left(character)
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
