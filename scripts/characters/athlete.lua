local gait = require "gait"

return gait.character {
  "humanoid",
  summary = "The humanoid with every way of getting about: parkour, climbing, water, air and riding.",
  add_abilities = {
    { "knock_back", before = "jump" },
    { "ride", before = "jump" },
    { "fly", before = "jump" },
    { "launch_pad", before = "jump" },
    { "wall_jump", before = "jump" },
    { "ladder", before = "jump" },
    { "free_climb", before = "jump" },
    { "swim", before = "jump" },
    { "vault", before = "jump" },
    { "mantle", before = "jump" },
    { "ledge_hang", before = "jump" },
    { "wall_run", before = "jump" },
    { "dash", before = "jump" },
    { "roll", before = "jump" },
    { "glide", before = "fall" },
    { "slide", before = "fall" },
  },
}
