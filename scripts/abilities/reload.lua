local gait = require "gait"

local function finish(self, character)
  if not character:active(self) then return end
  character:stop(self)
  character:emit("reloaded", self.item)
end

return gait.ability {
  summary = "Reloads the equipped item of a slot, and sends `reloaded` unless it is interrupted.",
  start = "press",
  action = "reload",
  concurrent = true,
  animator = { reloading = true },
  blocks = { "use", "idle" },
  stops = { "use", "idle" },

  params = {
    slot = { 1, type = "integer", min = 1, max = 64, help = "The slot whose item it reloads." },
    duration = {
      1,
      min = 0,
      unit = "s",
      help = "How long it lasts, unless `reload_complete` comes first.",
    },
  },
  state = { item = "" },

  can_start = function(self, character)
    return character:item(self.slot), "there is no item in its slot"
  end,

  on_start = function(self, character) self.item = character:item(self.slot).name end,

  update = function(self, character, dt)
    if character:has_lasted(self, self.duration) then finish(self, character) end
  end,

  events = {
    reload_complete = finish,
    equipped = function(self, character, name, slot)
      if slot == self.slot then character:stop(self) end
    end,
  },
}
