local gait = require "gait"
local new_folder = require "gait.spec.folder"
local shell = require "spec.shell"

local function scene_of(seed)
  return shell.run({ shell.build .. "/bench/soak", "--replay", "--seed", seed }).out
end

describe("the scene that a random trial of the motor prints", function()
  it("leaves every character exactly where the trial did", function()
    local scratch = new_folder()
    finally(scratch.remove)
    -- The last two have a long flight from a platform, and a change of height that nudges.
    for _, seed in ipairs { 0, 1, 2, 3, 4, 5, 6, 7, 146, 164 } do
      local scene = scene_of(seed)
      local tick_rate = tonumber(scene:match "tick_rate = (%d+)")
      local world = gait.load(scratch:write(seed .. ".lua", scene), { tick_rate = tick_rate })
      world:step(tonumber(scene:match "after (%d+) ticks"))
      for _, character in ipairs(world:characters()) do
        local x, y, z = scene:match("\n%-%- " .. character.name .. " (%S+) (%S+) (%S+)")
        assert.same(
          { tonumber(x), tonumber(y), tonumber(z) },
          { character:position_xyz() },
          "seed " .. seed
        )
      end
      assert.equal(8, #world:characters())
    end
  end)
end)
