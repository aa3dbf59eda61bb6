local gait = require "gait"

--- While it walks up, Move Towards steers and the animator shows an ordinary walk.
local function set_walking(self, character, walking)
  self.walking = walking
  character:override(self, "index", walking and 0 or nil)
  character:override(self, "allow_positional_input", walking or nil)
  character:override(self, "allow_rotational_input", walking or nil)
end

--- Where the trigger has carried a point of its `surface`. A body that has just been moved has yet
--- to carry the character, so this goes by the pose in which the character last met it.
local function carried_point(character, trigger, point)
  if not trigger.moving then return point end
  local place = trigger:to_local(trigger:surface_point(point))
  return character.position
    + gait.vec(character:to_world(character:offset_to(trigger, place:unpack())))
end

--- A heading of the trigger's `surface`, turned as the trigger has turned since.
local function carried_yaw(character, trigger, yaw)
  if not trigger.moving then return yaw end
  local from = character.position
  local ahead = carried_point(character, trigger, from + character:direction_of(yaw))
  return character:yaw_of(ahead - carried_point(character, trigger, from))
end

local function begin(self, character)
  set_walking(self, character, false)
  gait.after(self, self.duration, "finish")
  character:emit("interacted", self.target)
end

local function finish(self, character)
  if not self.walking then character:stop(self) end
end

return gait.ability {
  summary = "Walks up to a lever or a door, and sends `interacted` with its trigger.",
  start = "press",
  action = "interact",
  when = "grounded",
  inside = "interactable",
  allow_positional_input = false,
  allow_rotational_input = false,
  index = 9,

  params = {
    duration = {
      1.5,
      min = 0,
      unit = "s",
      help = "How long it lasts, unless `interact_complete` comes first.",
    },
  },
  state = { target = false, walking = false },

  on_start = function(self, character)
    self.target = character:trigger(1, self.inside)
    if not self.target then return character:stop(self) end
    local spot, mover = self.target.surface or {}, character:ability "move_towards"
    if not (mover and (spot.stand_at or spot.yaw)) then return begin(self, character) end
    character:stop(mover)
    mover.waypoints = {}
    mover.destination = spot.stand_at and carried_point(character, self.target, spot.stand_at)
      or false
    mover.yaw = spot.yaw and carried_yaw(character, self.target, spot.yaw) or false
    set_walking(self, character, true)
    if not character:start(mover) then character:stop(self) end
  end,

  -- It gives up if the walk there does.
  update = function(self, character, dt)
    if not self.walking then return end
    local mover = character:ability "move_towards"
    local on_its_way = mover and (character:active(mover) or mover.outcome == "arrived")
    if not on_its_way then character:stop(self) end
  end,

  on_stop = function(self, character)
    gait.cancel(self, "finish")
    if self.walking then character:stop "move_towards" end
    self.walking = false
  end,

  timers = { finish = finish },
  events = {
    arrived = function(self, character)
      if self.walking then begin(self, character) end
    end,
    interact_complete = finish,
  },
}
