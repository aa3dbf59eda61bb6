local gait = require "gait"

local ARMS_LENGTH = 1.1 -- metres between the two, as a blow lands

--- The nearest living character with health, within some metres of a point that far ahead.
local function foe_ahead(character, metres)
  local center = character.position + character.up + character.forward * metres
  local whom, nearest = { solids = false, characters = true, ignore = character }, nil
  for _, hit in ipairs(character.world:overlap_sphere(center, metres, whom)) do
    local other = assert(hit.character)
    local is_foe = other:ability "hurt" and not other.dead
    local away = other.position:distance(character.position)
    if is_foe and not (nearest and nearest.position:distance(character.position) <= away) then
      nearest = other
    end
  end
  return nearest
end

--- One blow. Its clip is warped to meet the foe, and a press during it leads to the next.
local function blow(name, clip, damage, following)
  return {
    name,
    play = clip,
    wait_for = "attack_complete",
    duration = 1,
    on_start = function(self, character)
      local foe = character.camera and character.camera.target
        or foe_ahead(character, self.lunge / 2)
      self.damage, self.is_queued = damage, false
      local warp = { to = 0.35, distance = ARMS_LENGTH, face = true, limit = self.lunge }
      if character:playing() then character:warp_motion(foe, warp) end
    end,
    update = function(self, character)
      local _, seconds = character:phase(self)
      self.is_queued = self.is_queued or seconds > 0 and character:pressed(self.action)
    end,
    on_stop = function(self) return self.is_queued and following or "recover" end,
  }
end

return gait.ability {
  summary = "Up to three blows in a row, each of which closes in on its target.",
  action = "attack",
  when = "grounded",
  buffer = 0.2,
  allow_positional_input = false,
  allow_rotational_input = false,

  params = {
    lunge = { 4, min = 0.1, unit = "m", help = "How far a blow may close in." },
    hit_stop = {
      0.08,
      min = 0,
      max = 1,
      unit = "s",
      help = "How long both freeze as a blow lands.",
    },
  },
  state = { damage = 0, is_queued = false },

  phases = {
    blow("slash", "attack_1", 10, "backhand"),
    blow("backhand", "attack_2", 10, "overhead"),
    blow("overhead", "attack_3", 30),
    { "recover", duration = 0.2 },
  },

  events = {
    hit = function(self, character)
      local foe = character:active(self) and foe_ahead(character, ARMS_LENGTH * 0.7)
      if not foe then return end
      foe:emit("blow", self.damage, character.forward)
      character.hit_stop, foe.hit_stop = self.hit_stop, self.hit_stop
    end,
  },
}
