local coyote = require "lib.coyote"
local gait = require "gait"
local grip = require "lib.grip"
local moves = require "links.moves"

return gait.ability {
  summary = "Spreads out in a fall and sails forward, for as long as a button is held.",
  action = "jump",
  start = "press",
  stop = "release",
  when = "falling",
  buffer = 0.3,
  index = 31,
  blocks = grip.busy(),
  stops = grip.busy(),
  motor = {
    gravity_scale = 0,
    rotation_speed = 0.04,
    air_control = 0.25,
    use_root_motion_position = false,
  },

  -- stylua: ignore
  params = {
    speed = { 8, min = 0, max = 100, unit = "m/s", help = "The forward speed, which is halved with no input." },
    sink = { 1.6, min = 0.1, max = 100, unit = "m/s", help = "How fast it comes down." },
    response = { 0.2, min = 0, unit = "s", help = "The smoothing time from a fall to the `sink` speed." },
    min_height = { 1.5, min = 0, unit = "m", help = "The minimum height above ground at which it starts." },
  },

  can_start = function(self, character)
    if character:ground_below(self.min_height) then return false, "there is no room below" end
    return coyote.is_over(character)
  end,

  on_start = function(self, character) character:override(self, "speed", self.speed) end,

  update = function(self, character, dt)
    if character.grounded or character.sliding then return character:stop(self, true) end
    character.vertical_speed = gait.smooth(character.vertical_speed, -self.sink, self.response, dt)
    local x, y = character:input_xy()
    character:edit_input(x, math.max(y, 0.5))
  end,

  links = function(self, character)
    local move = self.action and moves.jump(character, true)
    if not move then return {} end
    move.rise, move.glide_ratio = { -moves.max_drop(character), 0 }, self.speed / self.sink
    move.distance[1], move.cost = move.distance[2] / 2, 14
    return { move }
  end,

  -- The button may be the jump's, and so is let go at the top before it is pressed.
  play_link = function(self, character, link)
    local actions = moves.take_off(character, link)
    if link.spread then
      actions[self.action] = link.left > character.speed * self.response + character.radius
    elseif link.jumped and not character.grounded and character.vertical_speed < 0 then
      actions[self.action], link.spread = false, true
    end
    return actions
  end,
}
