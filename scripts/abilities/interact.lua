local gait = require "gait"

local REACH_TIME, HOLD_TIME = 0.35, 0.25 -- seconds, as in the humanoid's clip
local PULL = 0.4 -- metres that the drawn body may move toward a handle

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

--- It gives up if the walk there does.
local function walk(self, character)
  local mover = character:ability "move_towards"
  local on_its_way = mover and (character:active(mover) or mover.outcome == "arrived")
  if not on_its_way then character:stop(self) end
end

local function use(self, character)
  local handle = self.target.surface and self.target.surface.handle
  if handle and character:limb "hand_r" then
    local offset = self.target:to_local(self.target:surface_point(handle))
    character:reach("hand_r", self.target, 1, { offset = offset, fade = REACH_TIME, pull = PULL })
    gait.after(self, REACH_TIME + HOLD_TIME, "let_go")
  end
  character:emit("interacted", self.target)
end

local function let_go(self, character)
  gait.cancel(self, "let_go")
  local surface = self.target and not self.target.removed and self.target.surface
  if surface and surface.handle then character:reach("hand_r", nil) end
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
  state = { target = false },

  phases = {
    -- Move Towards steers, and the animator shows an ordinary walk.
    {
      "walk",
      wait_for = "arrived",
      index = 0,
      allow_positional_input = true,
      allow_rotational_input = true,
      update = walk,
      on_stop = function(self, character) character:stop "move_towards" end,
    },
    {
      "use",
      duration = "duration",
      wait_for = "interact_complete",
      on_start = use,
      on_stop = let_go,
    },
  },
  timers = { let_go = let_go },
  resume = function(self, character) return character:active "move_towards" and "walk" or "use" end,

  on_start = function(self, character)
    self.target = character:trigger(1, self.inside)
    if not self.target then return character:stop(self) end
    local spot, mover = self.target.surface or {}, character:ability "move_towards"
    if not (mover and (spot.stand_at or spot.yaw)) then return "use" end
    character:stop(mover)
    mover.waypoints = {}
    mover.destination = spot.stand_at and carried_point(character, self.target, spot.stand_at)
      or false
    mover.yaw = spot.yaw and carried_yaw(character, self.target, spot.yaw) or false
    if not character:start(mover) then character:stop(self) end
  end,
}
