local gait = require "gait"
local shell = require "spec.shell"

describe("the same play through C and through Lua", function()
  -- As spec/c/api/report.c does.
  it("gives the same hashes", function()
    local world, hashes = gait.world {}, {}
    local function run(ticks)
      world:step(ticks)
      hashes[#hashes + 1] = world:hash()
    end

    world:box { center = { 0, -0.5, 0 }, size = { 60, 1, 60 } }
    local lift = world:box { size = { 4, 0.4, 4 }, moving = true, name = "lift" }
    lift.velocity, lift.angular_velocity = { 0, 0.5, 0 }, { 0, 20, 0 }
    local walker = world:character { position = { 8, 0, 0 }, radius = 0.25 }
    walker.motor.speed = 2.5
    walker:set_input { forward = 1 }
    run(30)

    local hero = world:character { "humanoid", name = "hero", position = { 0, 1, 0 } }
    hero:set_input_map "default"
    local camera = world:camera { character = hero, view = "combat" }
    hero:ability("jump").height = 2.5
    run(30)

    world:feed("key:w", 1)
    world:feed("mouse:x", 300)
    assert(hero:start "jump")
    camera:shake(2, 0.5)
    hero:step(6)
    run(120)

    assert.equal(
      table.concat(hashes, "\n"),
      shell.must { shell.build .. "/bin/api_report", "play" }
    )
  end)
end)
