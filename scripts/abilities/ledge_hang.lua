local gait = require "gait"
local grip = require "lib.grip"
local ledges = require "lib.ledges"
local passage = require "lib.passage"
local stick = require "lib.stick"
local walls = require "lib.walls"

local SLACK = 0.35 -- metres by which a ledge may be above or below the hands
local HANDS = 0.3 -- metres from the middle to the outside of each
local SETTLING = 15 -- 1/s

local function find(self, character, slack)
  return ledges.find(character, 0, self.reach, self.height - slack, self.height + SLACK)
end

--- How far it may go to the side: as the stick asks, while the ledge goes on under the leading hand.
local function shimmy(self, character, bearing, top, edge, across)
  if math.abs(across) < 0.3 then return 0 end
  local hand, face = across > 0 and HANDS or -HANDS, edge - 0.05
  return ledges.above(character, bearing, face, top - 0.2, top + 0.2, hand) and across or 0
end

return gait.ability {
  summary = "Catches a ledge as it falls past, shimmies along it, and climbs up or drops.",
  when = "falling",
  index = 25,
  cooldown = 0.4,
  blocks = grip.busy("wall_jump", "mantle"),
  stops = grip.busy(),
  motor = grip.motor,

  -- stylua: ignore
  params = {
    height = { 1.95, min = 0.5, max = 100, unit = "m", help = "From the feet up to the hands." },
    reach = { 0.35, min = 0.05, max = 20, unit = "m", help = "How near the wall has to be." },
    speed = { 1.3, min = 0, max = 100, unit = "m/s", help = "Of the shimmy." },
    pause = { 0.3, min = 0, unit = "s", help = "How long it hangs before the stick can pull it up." },
    climb_time = ledges.climb_time,
    climb_action = { "jump", type = "action", help = "Climbs up, as pushing at the wall does." },
    drop_action = { "crouch", type = "action", help = "Lets go, as pulling away does." },
  },
  state = grip.state(),

  can_start = function(self, character)
    if select(2, stick.against(character, 0)) < -0.5 then return false, "it is pulling away" end
    -- In a fast fall, a ledge would pass the hands between two ticks.
    local top = find(self, character, SLACK - character.vertical_speed * character.world.dt)
    if not top then return false, ledges.NONE end
    local sag = math.max(self.height - top, 0) + 0.05
    return not character:sweep(0, 0, 0, 0, -sag, 0), "there is no room to hang"
  end,

  update = function(self, character, dt)
    if self.path then return passage.finish(self, character, dt) end
    local top, edge, body, bearing = find(self, character, self.height / 2)
    if not top or self.held and not grip.holds(self, character) then return character:stop(self) end
    grip.take(self, character, body)

    local across, along = stick.against(character, bearing)
    if along < -0.7 or character:pressed(self.drop_action) or character.grounded then
      character:set_velocity(0, 0, 0)
      return character:stop(self)
    end
    local pulls = along > 0.7 and character:has_lasted(self, self.pause)
    if
      (pulls or character:pressed(self.climb_action))
      and ledges.climb(self, character, self.climb_time, top, edge, body, bearing)
    then
      return passage.finish(self, character, dt)
    end
    across = shimmy(self, character, bearing, top, edge, across) * self.speed
    local settle = (top - self.height) * SETTLING
    walls.follow(character, bearing, edge - character.radius, across, settle)
    character:turn(bearing)
    character:edit_input(across, 0)
  end,

  on_stop = grip.release,
}
