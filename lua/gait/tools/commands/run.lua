-- `gait run`: a scene played with no window.
local arguments = require "gait.tools.host.arguments"

---@type gait.Command
return {
  summary = "Play a scene's demo, or a recording, without a window, and print how it ends.",
  examples = {
    "gait run four_legged # play a scene's demo, and print the hash",
    "gait run --ticks 120 --screenshot shot.png # a screenshot, two seconds in",
    "gait run --input bug.gaitplay # replay it, or name the first tick that differs",
    "gait run --input a.gaitplay --spec a_spec.lua # turn it into a spec",
    "gait run --join 127.0.0.1:7777 --lag 150 # the demo, as a server's client",
  },

  declare = function(command)
    arguments.declare(command)
    arguments.declare_ticks(command, "How many ticks to run. (default: until the demo ends)")
    command:option("--input", "Play a recording in place of the demo."):argname "FILE.gaitplay"
    command:flag("--unchecked", "Play its input in the current level, scene and tuning.")
    command:option("--spec", "Write a new busted spec that repeats the run."):argname "FILE.lua"
    command:option("--plot", "Write a plot of the player's path and speed."):argname "FILE.svg"
    command:option("--screenshot", "Write a screenshot of the last tick."):argname "FILE.png"
  end,

  conflict = arguments.conflict,

  run = function(options)
    local mistake = require("gait.tools.host.overwrites").find(options)
    if mistake then return nil, mistake end
    local headless = require "gait.tools.host.headless"
    local world, outcome = (options.join and require "gait.tools.net.join" or headless).play(
      options
    )
    if not world then
      return nil, outcome --[[@as string]]
    end
    if options.screenshot then
      local saved, fault = headless.screenshot(world, options.screenshot)
      if not saved then return nil, fault end
    end
    print(headless.describe(world, outcome --[[@as gait.host.Totals]]))
    return true
  end,
}
