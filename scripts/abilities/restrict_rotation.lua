local gait = require "gait"

local SETTLED = 0.01 -- degrees from an allowed heading, within which a turn is over

return gait.ability {
  summary = "Lets the character face only headings that are a whole number of steps apart.",
  concurrent = true,

  params = {
    restriction = {
      45,
      min = 1,
      max = 360,
      unit = "°",
      help = "The step between allowed headings.",
    },
    offset = { 0, min = -360, max = 360, unit = "°", help = "One of the allowed headings." },
    relative_look_source_rotation = { false, help = "Headings count from the look source's." },
    look_source_offset = {
      0,
      min = -360,
      max = 360,
      unit = "°",
      help = "Is added to that heading.",
    },
  },
  -- The heading that it would have if it were free, while it is turning.
  state = { wanted = false, teleports = 0 },

  update = function(self, character, dt)
    local turn, steering = character:requested_turn()
    local yaw = character.yaw
    local goes_on = turn == 0 and self.teleports == character.teleport_count
    local wanted = gait.yaw.wrap((goes_on and self.wanted or yaw + turn) + steering * dt)

    local base = self.offset
    if self.relative_look_source_rotation then
      base = base + character.look_yaw + self.look_source_offset
    end
    local steps = (gait.yaw.delta(base, wanted) / self.restriction + 0.5) // 1
    local left = gait.yaw.delta(yaw, base + steps * self.restriction)
    self.wanted = (steering ~= 0 or math.abs(left) > SETTLED) and wanted
    self.teleports = character.teleport_count
    -- What it holds on to chooses its heading. What it stands on does not.
    if not character.carrier then character:turn(left, -character.carried_turn / dt) end
  end,

  on_stop = function(self) self.wanted = false end,
}
