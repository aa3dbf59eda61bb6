local gait = require "gait"
local grip = require "lib.grip"
local moves = require "links.moves"

local MAX_THROW = 20 -- metres, along and up, that a path may take
local HEADROOM = 0.3 -- metres

local function velocity_of(self, pad)
  local given = pad.surface and pad.surface.velocity
  return pad.rotation * (given and gait.vec(given) or gait.vec(0, self.speed, 0))
end

return gait.ability {
  summary = "Is thrown by a pad that it steps or lands on, along the same arc every time.",
  inside = "launch_pad",
  cooldown = 0.1,
  index = 1,
  allow_positional_input = false,
  motor = { use_root_motion_position = false },

  params = {
    speed = {
      12,
      min = 0,
      max = 1000,
      unit = "m/s",
      help = "The speed of a pad that specifies no velocity.",
    },
  },
  shared = { jumped = false },

  can_start = function(self, character)
    if not character:trigger(1, self.inside) then return false, "there is no pad" end
    return not character:sweep(0, 0, 0, 0, HEADROOM, 0), "there is no room above"
  end,

  on_start = function(self, character)
    local pad = assert(character:trigger(1, self.inside))
    grip.push_off(character, pad)
    character:set_local_velocity(character:to_local(velocity_of(self, pad)))
    character.shared.jumped = true
    character:emit("launched", pad)
  end,

  update = function(self, character, dt)
    if character.vertical_speed <= 0 or character.grounded and character:active_time(self) > 0 then
      character:stop(self)
    end
  end,

  links = function(self, character)
    local rise = { -moves.max_drop(character), MAX_THROW }
    return {
      {
        from = self.inside,
        way = "any",
        rise = rise,
        distance = { 0, MAX_THROW },
        run_up = 2,
        cost = 2,
      },
    }
  end,
}
