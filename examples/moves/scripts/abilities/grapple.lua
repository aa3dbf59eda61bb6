local function aim(character)
  return character.world:raycast(character.position + character.up, character.look_direction, 30)
end

local function hook(self, character)
  local hit = assert(aim(character))
  self.body, self.point = hit.body, hit.body:to_local(hit.point)
  character:set_beams(self, { from_joint = "hand_r", to = self.body, to_offset = self.point })
end

local function reel(self, character)
  local rope = not self.body.removed and self.body:to_world(self.point) - character.position
  if not rope or rope:distance(character.up) < 1 then return "hop" end
  character:set_local_velocity(character:to_local((rope - character.up):unit() * 15))
end

return require("gait").ability {
  action = "grapple",
  face_look = true,
  state = { body = false, point = false },
  can_start = function(self, character) return aim(character), "there is nothing to hook" end,
  on_start = hook,
  phases = {
    { "throw", duration = 0.25, play = { "throw", layer = "upper_body" } },
    { "reel", duration = 2.5, play = { "fly", loop = true }, update = reel },
    { "hop", duration = 0, on_start = function(self, hero) hero:set_local_velocity(0, 7, 2) end },
  },
}
