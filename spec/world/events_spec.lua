local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

describe("events", function()
  it("reach the character's scripts and then observers, in the order sent", function()
    local log = {}
    local bell = gait.ability {
      name = "bell",
      start = "manual",
      events = {
        ring = function(_, character, times)
          log[#log + 1] = "script " .. times
          if times == 1 then character:emit("ring", 2) end
        end,
      },
    }
    local hero, world = spec.character { abilities = { bell } }
    hero:on("ring", function(times) log[#log + 1] = "observer " .. times end)
    world:on(
      "ring",
      function(character, times) log[#log + 1] = character == hero and "world " .. times end
    )
    hero:emit("ring", 1)
    assert.same({ "script 1", "observer 1", "world 1", "script 2", "observer 2", "world 2" }, log)
  end)

  it("stop reaching an observer that has cancelled", function()
    local hero, heard = spec.character {}, 0
    local cancel = hero:on("ping", function() heard = heard + 1 end)
    hero:emit "ping"
    cancel()
    hero:emit "ping"
    assert.equal(1, heard)
  end)

  it("tell of each take-off and landing once", function()
    local hero = spec.character {}
    local log = spec.events(hero, "grounded")
    hero:impulse { 0, 3, 0 }
    spec.wait(hero, 2)
    assert.same({ { false }, { true } }, log)
  end)

  it("are cut off, and named, when they cause each other without end", function()
    local echo = gait.ability {
      name = "echo",
      events = {
        shout = function(_, character)
          character:emit "shout"
          character:emit "shout"
        end,
      },
    }
    local hero = spec.character { abilities = { echo } }
    fails(
      function() hero:emit "shout" end,
      "events_spec.lua:%d+: an endless chain of events was cut off at 'shout'"
    )
    assert.has_no.errors(function() hero.world:step() end)
  end)
end)
