local gait = require "gait"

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
    local origin = character.position + character.up * character.height * self.origin_height
    local direction = character.facing_look and character.look_direction or character.forward
    character:emit("used", item.name, origin, direction)
  end,

  update = function(self, character, dt)
    if character:has_lasted(self, self.duration) then character:stop(self) end
  end,

  events = {
    use_complete = function(self, character) character:stop(self) end,
    equipped = function(self, character, name, slot)
      if slot == self.slot then character:stop(self) end
    end,
  },
}
