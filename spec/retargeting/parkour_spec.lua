-- The parkour demo on other models.
local Soles = require "spec.animation.soles"
local assets = require "spec.assets"
local demo = require "gait.demo"
local gait = require "gait"
local hands = require "spec.parkour.hands"
local mannequin = require "spec.retargeting.mannequin"
local shell = require "spec.shell"
local spec = require "gait.spec"
local stage = require "spec.retargeting.stage"
local third_party = require "spec.retargeting.third_party"

--- Each is given the player, and returns a function to call after each tick.
local MEASURES = {
  function(hero)
    local watch = hands.watch(hero)
    return function()
      watch.tick()
      assert(watch.worst < 0.03, watch.worst_at)
      -- By then it has vaulted, mantled, hung and climbed.
      assert(hero.world.time < 25 or watch.held > 3, "its hands held nothing")
    end
  end,
  function(hero)
    local soles = Soles.new(hero)
    return function()
      soles:reset():sample()
      if soles.slide < 0.02 then return end
      error(
        ("a sole slid at %.3f m/s in %s, on tick %d"):format(soles.slide, hero:playing(), hero.tick)
      )
    end
  end,
  function(hero)
    local check = stage.watch_lengths(hero, "drawn_joint")
    return function()
      if hero.world.tick % 16 == 0 then check() end
    end
  end,
}

describe("the parkour demo, with one line changed,", function()
  local folder = spec.folder()
  teardown(folder.remove)

  local function run_course(path)
    local scene, changes = shell
      .read("scenes/parkour.lua")
      :gsub('"athlete",\n', ('"athlete", rig = %q,\n'):format(path), 1)
    assert.equal(1, changes)
    local world = gait.load(folder:write("parkour.lua", scene), { scripts = "scenes", threads = 1 })
    local printed = stub(_G, "print")
    finally(function() printed:revert() end)
    local player, measures = demo.new(world), {}
    for index, start in ipairs(MEASURES) do
      measures[index] = start(world.player)
    end
    while player:advance(true) do
      world:step()
      for _, measure in ipairs(measures) do
        measure()
      end
    end
    assert.stub(printed).was_called_with "course complete"
    assert.equal(0, world.player.teleport_count)
  end

  it("is completed by a generated humanoid", function()
    local options =
      { naming = false, twist = "chain", loose_feet = true, random_axes = true, unit = 0.01 }
    run_course((mannequin.write(folder, "rig", mannequin.plain(options))))
  end)

  if not assets.folder then return pending "is completed by third parties' humanoids" end
  for _, path in ipairs(third_party) do
    it("is completed by " .. path:match "[^/]*$", function() run_course(path) end)
  end
end)
