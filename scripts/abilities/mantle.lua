local coyote = require "lib.coyote"
local gait = require "gait"
local grip = require "lib.grip"
local ledges = require "lib.ledges"
local moves = require "links.moves"
local passage = require "lib.passage"
local stick = require "lib.stick"

local TREAD = 0.1 -- metres before an edge, at which it looks for a lower step

local function find(self, character)
  local bearing = stick.bearing(character)
  return ledges.find(character, bearing, self.reach, self.min_height, self.max_height)
end

return gait.ability {
  summary = "Pulls up on to a ledge that it is pushed against in the air.",
  when = { "airborne", "moving" },
  index = 24,
  cooldown = 0.2,
  blocks = grip.busy "wall_jump",
  stops = grip.busy(),
  motor = grip.motor,

  -- stylua: ignore
  params = {
    min_height = { 0.3, min = 0, max = 100, unit = "m", help = "The lowest ledge, above the feet." },
    max_height = { 1.5, min = 0, max = 100, unit = "m", help = "The highest ledge, above the feet." },
    reach = { 0.2, min = 0.02, max = 20, unit = "m", help = "How near the wall has to be." },
    climb_time = ledges.climb_time,
  },
  state = grip.state(),

  can_start = function(self, character)
    local top, edge, _, bearing = find(self, character)
    if not top then return false, ledges.NONE end
    if ledges.top_at(character, bearing, 0, edge - TREAD, top - character.step_height, top) then
      return false, "it is only a step"
    end
    if not ledges.standing_room(character, top, edge, bearing) then return false, ledges.NO_ROOM end
    return coyote.is_over(character)
  end,

  on_start = function(self, character)
    if not ledges.climb(self, character, self.climb_time, find(self, character)) then
      character:stop(self)
    end
  end,

  update = passage.finish,
  on_stop = grip.release,

  links = function(self, character)
    return moves.catch(character, character.radius, self.max_height, 4)
  end,

  play_link = function(self, character, link) return moves.take_off(character, link) end,
}
