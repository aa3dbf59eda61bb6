-- Snapshots that commit ea671e3 wrote in the middle of moves, which then followed curves of their own.
local gait = require "gait"
local shell = require "spec.shell"

--- That commit was at `midway` after 8 ticks, and ended the ability after `ticks` at `place`.
local function carries_on(ability, midway, ticks, place)
  it("finishes a " .. ability .. " on time and in place", function()
    local world = gait.world {}
    world:restore(shell.read("spec/time/before_warping/" .. ability .. ".snapshot"))
    local hero = world:characters()[1]
    assert.is_false(hero.warping)
    for tick = 1, ticks do
      world:step()
      assert.equal(tick < ticks, hero:active(ability))
      assert.equal(tick < ticks - 1, hero.warping)
      -- Between its keys, the path now has the shape of the clip.
      if tick == 8 then assert.near(0, hero.position:distance(midway), 0.05) end
    end
    assert.near(0, hero.position:distance(place), 1e-3, tostring(hero.position))
  end)
end

describe("a snapshot from before vaults and mantles were warped", function()
  carries_on("vault", { 0, 0.932, -1.516 }, 17, { 0, 0.005, -2.0667 })
  carries_on("mantle", { 0, 1.755, -0.513 }, 30, { 0, 2.105, -1.2 })
end)
