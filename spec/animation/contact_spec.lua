-- Feet that foot IK leaves free.
local Soles = require "spec.animation.soles"
local gait = require "gait"
local humanoids = require "spec.animation.humanoids"
local spec = require "gait.spec"

local FORWARD, LEAP = { forward = 1 }, { forward = 1, jump = true }

--- Plays each { input, seconds }, and gives the frames for which a sole was planted in each state.
local function play(hero, moves, platform)
  local soles, planted = Soles.new(hero, { platform = platform }), {}
  for _, move in ipairs(moves) do
    spec.hold(hero, move[1], move[2], function()
      local state = hero:playing()
      soles:reset():sample()
      assert(
        soles.slide < 0.02,
        ("%.3f m/s in %s, on tick %d"):format(soles.slide, state, hero.tick)
      )
      planted[state] = (planted[state] or 0) + soles.contacts
    end)
  end
  return planted
end

describe("a free foot", function()
  humanoids.each("is planted at the end of a roll of any length", function(rig)
    for _, distance in ipairs { 1.5, 3, 5 } do
      local hero = spec.character {
        "humanoid",
        rig = rig,
        add_abilities = { { "roll", distance = distance } },
      }
      assert.is_true(play(hero, { { {}, 0.1 }, { { roll = true }, 0.1 }, { {}, 1 } }).roll >= 8)
    end
  end)

  humanoids.each("is planted on a ledge of any height, even one that moves", function(rig)
    for index, height in ipairs { 1.5, 1.9, 2.4, 3 } do
      local hero, world = spec.character { "athlete", rig = rig }
      local ledge =
        world:box { center = { 0, height / 2, -3.9 }, size = { 9, height, 6 }, moving = true }
      ledge.velocity = { index % 2, 0, 0 }
      spec.hold_until(hero, LEAP, function() return hero:playing() == "mantle" end)
      assert.is_true(play(hero, { { {}, 1 } }, ledge).mantle >= 3)
      assert.is_near(height, hero.position.y, 0.02)
    end
  end)

  humanoids.each("is clear of what it vaults, and of the ground on each side", function(rig)
    for _, size in ipairs { { 0.5, 0.9 }, { 0.9, 0.1 }, { 1.25, 0.6 } } do
      local hero, world = spec.character { "athlete", rig = rig }
      world:box { center = { 0, size[1] / 2, -1.6 - size[2] / 2 }, size = { 9, size[1], size[2] } }
      assert(play(hero, { { FORWARD, 0.25 }, { LEAP, 0.2 }, { FORWARD, 0.7 } }).vault)
    end
  end)

  humanoids.each("neither sinks nor slides on a slope, in a fall and in getting up", function(rig)
    local world = gait.world {}
    world:box { center = { 0, -0.5, 0 }, size = { 20, 1, 20 }, rotation = gait.quat({ 1, 0, 1 }, 12) }
    local hero = spec.character({ "humanoid", rig = rig, position = { 0, 0.1, 0 } }, world)
    spec.wait(hero, 0.3)
    for _, clip in ipairs { "die", "get_up_front", "get_up_back" } do
      assert.is_true(play(hero, { { {}, hero:play(clip) } })[clip] > 30)
    end
  end)

  it("is drawn the same twice, and changes no hash", function()
    local hashes = {}
    for draws = 0, 2, 2 do
      local hero, world = spec.character { "athlete" }
      spec.hold(hero, { forward = 1, roll = true }, 1, function()
        if draws == 0 then return end
        assert.is_near(0, hero:drawn_joint("foot_l"):distance((hero:drawn_joint "foot_l")), 1e-4)
      end)
      hashes[draws] = world:hash()
    end
    assert.equal(hashes[0], hashes[2])
  end)
end)

describe("a rider", function()
  humanoids.each("sits on the saddle, however long its legs are", function(rig)
    local hero, world = spec.character { "athlete", rig = rig }
    local horse = spec.character({ "horse", position = { 1.5, 0, 0 } }, world)
    spec.hold(hero, { interact = true }, 0.1)
    spec.wait(hero, 2.5)
    assert.is_near(0.07, hero:joint("thigh_l").y - horse:joint("saddle").y, 0.06)
  end)

  it("stays in the saddle as its horse crouches and pitches on stairs", function()
    local hero, world = spec.character { "athlete" }
    local horse = spec.character({ "horse", position = { 1.5, 0, 0 } }, world)
    for stair = 1, 12 do
      world:box { center = { 0, 0.09 * stair, -13 - 0.4 * stair }, size = { 9, 0.18 * stair, 20 } }
    end
    spec.hold(hero, { interact = true }, 0.1)
    spec.wait(hero, 2)
    --- Where the rider's hips are, against the saddle.
    local function seat(method)
      local place, rotation = horse[method](horse, "saddle")
      return rotation:inverse() * (hero[method](hero, "hips") - place)
    end
    local moved = 0
    spec.hold(hero, { forward = 0.6 }, 3, function()
      -- Its hands stay on the reins, which can draw it a little out of the saddle.
      assert.is_near(0, seat("drawn_joint"):distance(seat "joint"), 0.04)
      moved = math.max(moved, horse:drawn_joint("saddle"):distance((horse:joint "saddle")))
    end)
    assert.is_true(moved > 0.2 and horse.position.y > 1)
  end)
end)
