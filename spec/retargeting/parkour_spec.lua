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

local function is_on_wall(hero)
  return hero.carrier ~= nil and (hero:active "wall_run" or hero:playing() == "ledge_hang")
end

--- In every state, or else whenever `applies`.
local function watch_soles(hero, options, applies)
  local soles
  return function()
    soles = (not applies or applies(hero)) and (soles or Soles.new(hero, options))
    if not soles then return end
    soles:reset():sample()
    if soles.slide < 0.02 then return end
    error(
      ("a sole slid at %.3f m/s in %s, on tick %d"):format(soles.slide, hero:playing(), hero.tick)
    )
  end
end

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
  function(hero) return watch_soles(hero) end,
  function(hero)
    local function toward_wall()
      local _, right, _, forward = hero:nearest(0, hero.radius, 0, 1, hero.carrier)
      return right
        and right * right + forward * forward > 0.5
        and -gait.vec(hero:to_world(right, 0, forward)):unit()
    end
    return watch_soles(hero, { toward = toward_wall }, is_on_wall)
  end,
  -- A ladder's rungs need not be solid.
  function(hero)
    local last = {}
    return function()
      for _, foot in ipairs { "foot_l", "foot_r" } do
        local ankle = hero:playing() == "ladder"
          and select(2, hero:reaching(foot))
          and hero:drawn_joint(foot)
        local speed = ankle and last[foot] and ankle:distance(last[foot]) / hero.dt or 0
        assert(
          speed < 0.02,
          ("%s left its hold at %.3f m/s on tick %d"):format(foot, speed, hero.tick)
        )
        last[foot] = ankle
      end
    end
  end,
  -- Taking hold jerks nothing. A sprinter's hand goes 0.2 m in a tick.
  function(hero)
    local last = {}
    return function()
      local state = hero:playing()
      for joint, most in pairs { hand_l = 0.25, hand_r = 0.25, hips = state == "ladder" and 0.04 } do
        local place = hero:drawn_joint(joint) - hero.position
        if most and (state == "ladder" or state == "ledge_hang") then
          assert(
            place:distance(last[joint]) < most,
            ("%s jumped on tick %d"):format(joint, hero.tick)
          )
        end
        last[joint] = place
      end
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
