local gait = require "gait"

local NO_SURFACE = {}

--- Which way a zone pulls, at any length.
local function pull_of(zone, pull, character)
  if pull == "toward" or pull == "away" then
    local x, y, z = zone:position_xyz()
    local from_x, from_y, from_z = character:position_xyz()
    local sign = pull == "toward" and 1 or -1
    return sign * (x - from_x), sign * (y - from_y), sign * (z - from_z)
  end
  if gait.type(pull) == "vec" then return pull:unpack() end
  if type(pull) == "table" then return pull[1], pull[2], pull[3] end
  error(('a zone\'s pull must be "toward", "away" or a direction, not %s'):format(pull))
end

--- The zone's pull, as long as its weight.
local function weighted_pull(zone, character)
  local surface = zone.surface or NO_SURFACE
  local x, y, z = pull_of(zone, surface.pull or "toward", character)
  local length, weight = math.sqrt(x * x + y * y + z * z), surface.weight or 1
  if length == 0 then return 0, 0, 0 end
  -- What is left at the rim keeps the pull of a zone that the character is only just in.
  if surface.fade then weight = weight * math.max(1 - length / surface.fade, 1e-3) end
  return x * weight / length, y * weight / length, z * weight / length
end

return gait.ability {
  summary = "Turns gravity, and so up, by the weighted sum of the zones that the character is in.",
  inside = "gravity",
  stop = "automatic",
  concurrent = true,
  stays_on_death = true,
  blocks = "align_to_ground",
  stops = "align_to_ground",
  motor = { align_up_to_gravity = true },

  update = function(self, character, dt)
    local x, y, z = 0, 0, 0
    for number = 1, math.maxinteger do
      local zone = character:trigger(number, self.inside)
      if not zone then break end
      local pull_x, pull_y, pull_z = weighted_pull(zone, character)
      x, y, z = x + pull_x, y + pull_y, z + pull_z
    end
    -- Where the pulls cancel, gravity stays as it was.
    if x * x + y * y + z * z > 1e-12 then character:override_gravity(self, x, y, z) end
  end,
}
