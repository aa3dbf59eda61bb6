local gait = require "gait"
local project = require "spec.mods.project"
local shell = require "spec.shell"
local spec = require "gait.spec"
local tuning = require "gait.tuning"

describe("the tuning", function()
  it("acts at once on the characters of one file, and on no others", function()
    local folder <close> = project.new()
    local world, hero = project.load(folder)
    local twin = world:character { "walker", position = { 3, 0, 0 } }
    local other = world:character { position = { 6, 0, 0 } }
    tuning.set(hero.motor, "speed", 6)
    spec.hold(twin, { forward = 1 }, 1)
    assert.has_speed(twin, 6)
    assert.equal(4, other.motor.speed)
    tuning.set(hero.motor, "speed", nil)
    assert.equal(3, twin.motor.speed)
  end)

  it("says which layer each value came from", function()
    local folder <close> = project.new {
      ["mods/m/mod.lua"] = project.script("mod", "set = { motor = { speed = 5 } }"),
      ["scenes/main.lua"] = project.scene [["walker", damping = 9,
        states = { { "mud", motor = { speed = 1 } } },
        abilities = { { "speed_change", motor = { speed = 8 } } }]],
    }
    local _, hero = project.load(folder)
    local function assert_speed(...)
      assert.same({ ... }, { hero.motor.speed, tuning.source(hero.motor, "speed") })
    end
    assert.equal("default", tuning.source(hero.motor, "acceleration"))
    assert.equal("character", tuning.source(hero.motor, "damping"))
    assert_speed(5, "mod", "m")
    tuning.set(hero.motor, "speed", 6)
    assert_speed(6, "tuning", "gait-tuning.lua")
    hero.motor.speed = 7
    assert_speed(7, "assignment")
    hero:set_state("mud", true)
    assert_speed(1, "state", "mud")
    hero:start "speed_change"
    assert_speed(8, "ability", "speed_change")
  end)

  describe("beside a mod that sets the same parameter", function()
    local FILES = {
      [tuning.FILE] = 'return { ["characters/walker"] = { motor = { speed = 6, damping = 2 } } }',
      ["mods/m/mod.lua"] = project.script("mod", "set = { motor = { speed = 5 } }"),
    }

    it("gives way to the mod once it is kept, and wins while it is being tried", function()
      local folder <close> = project.new(FILES)
      local _, hero = project.load(folder)
      assert.same({ 5, "mod", "m" }, { hero.motor.speed, tuning.source(hero.motor, "speed") })
      assert.equal(2, hero.motor.damping)
      for _, speed in ipairs { 7, 6 } do
        tuning.set(hero.motor, "speed", speed)
        assert.same({ speed, "tuning" }, { hero.motor.speed, (tuning.source(hero.motor, "speed")) })
      end
      tuning.set(hero.motor, "speed", nil)
      assert.equal(5, hero.motor.speed)
    end)

    it("is on the same side of the mod in a world that it is copied to", function()
      local folder <close> = project.new(FILES)
      local world, hero = project.load(folder)
      local copy, twin = project.load(folder, { tuning = false })
      tuning.replace(copy, tuning.values(world))
      assert.same({ 5, 2 }, { twin.motor.speed, twin.motor.damping })
      assert.same(tuning.values(world), tuning.values(copy))
      tuning.set(hero.motor, "speed", 6)
      tuning.replace(copy, tuning.values(world))
      assert.equal(6, twin.motor.speed)
    end)
  end)

  it("is seen by the characters of a project's specs", function()
    local folder <close> = project.new {
      [tuning.FILE] = 'return { ["characters/walker"] = { motor = { speed = 6 } } }',
      ["spec/speed_spec.lua"] = [[local spec = require "gait.spec"
        it("is tuned", function()
          assert.equal(6, spec.character({ "walker" }).motor.speed)
          assert.equal(3, spec.character({ "walker" }, { tuning = false }).motor.speed)
        end)]],
    }
    local result = shell.gait(folder.path, "test")
    assert.matches("1 success / 0 failures / 0 errors", result.out)
  end)

  it("lists a script's declarations with their values", function()
    local hero = spec.character { abilities = { { "speed_change", multiplier = 3 } } }
    local own = {}
    for _, parameter in ipairs(tuning.parameters(hero:ability "speed_change")) do
      if parameter.own then own[parameter.name] = parameter end
    end
    local multiplier = own.multiplier
    assert.same(
      { 3, 2, 0 },
      { multiplier.value, multiplier.declaration.default, multiplier.declaration.min }
    )
    assert.is_nil(own.enabled)
  end)

  it("refuses a value out of range, and changes nothing", function()
    local hero, world = spec.character { abilities = { "jump" } }
    assert.error_matches(
      function() tuning.set(hero:ability "jump", "height", -1) end,
      "height. in jump must be"
    )
    assert.same({}, tuning.values(world))
  end)

  it("is saved so that every kind of value loads again exactly", function()
    local values = {
      third = 1 / 3,
      whole = 2.0,
      text = 'a "b"\n]] \\ \0 é',
      way = gait.vec(1, 0.1, 3),
      ["end"] = true,
      list = { "a", "b" },
    }
    local folder <close> = project.new {
      ["scripts/abilities/odd.lua"] = project.script(
        "ability",
        [[params = { third = 0, whole = 0, text = "", way = gait.vec(), ["end"] = false, list = {} }]]
      ),
      ["scenes/main.lua"] = project.scene '"walker", abilities = { "odd" }',
    }
    local world, hero = project.load(folder)
    for key, value in pairs(values) do
      tuning.set(hero:ability "odd", key, value)
    end
    tuning.set(hero.motor, "acceleration", math.huge)
    assert.is_true(tuning.unsaved(world))
    assert.equal(folder.path .. "/gait-tuning.lua", tuning.save(world))
    assert.is_false(tuning.unsaved(world))
    world:reload()
    assert.equal(0, world.reloads)

    local _, again = project.load(folder)
    for key, value in pairs(values) do
      assert.same(value, again:ability("odd")[key])
    end
    assert.equal(math.huge, again.motor.acceleration)
    assert.equal(40, select(2, project.load(folder, { tuning = false })).motor.acceleration)
  end)

  it("follows edits to its file, and keeps them and unsaved values alike", function()
    local folder <close> = project.new()
    local world, hero = project.load(folder)
    tuning.set(hero.motor, "speed", 6)
    local path = tuning.save(world)
    tuning.set(hero.motor, "damping", 2)
    folder:write(tuning.FILE, (shell.read(path):gsub("= 6", "= 7")))
    assert.is_true(world:reload())
    assert.same({ 7, 2 }, { hero.motor.speed, hero.motor.damping })
    folder:write(tuning.FILE, (shell.read(path):gsub("= 7", "= 8")))
    tuning.save(world)
    local _, again = project.load(folder)
    assert.same({ 8, 2 }, { again.motor.speed, again.motor.damping })
  end)

  it("passes over a value whose parameter has gone, and does not lose it", function()
    local folder <close> = project.new {
      [tuning.FILE] = "-- Gait's tuning.\nreturn { motor = { gone = 1, speed = 5 } }",
    }
    local world, hero = project.load(folder)
    assert.equal(5, hero.motor.speed)
    assert.matches("gone = 1", shell.read(tuning.save(world)))
  end)

  it("never writes over a file that it did not write, or one that is broken", function()
    for _, text in ipairs {
      "return { motor = { speed = 5 } } -- mine",
      "-- Gait's tuning.\nreturn {",
    } do
      local folder <close> = project.new()
      local world, hero = project.load(folder)
      local path = folder:write(tuning.FILE, text)
      tuning.set(hero.motor, "speed", 6)
      local saved, message = tuning.save(world)
      assert.is_nil(saved)
      assert.matches(path, message, 1, true)
      assert.equal(text, shell.read(path))
      assert.is_true(tuning.unsaved(world))
    end
  end)

  it("says so when its file cannot be written", function()
    local folder <close> = project.new()
    local world = project.load(folder, { tuning = folder.path .. "/missing/tuning.lua" })
    assert.matches("cannot be written: No such file", select(2, tuning.save(world)))
  end)

  it("is not in snapshots, and can be given to another world", function()
    local folder <close> = project.new { [tuning.FILE] = "return { motor = { damping = 1 } }" }
    local world, hero = project.load(folder, { tuning = false })
    local before = world:snapshot()
    tuning.set(hero.motor, "speed", 6)
    world:restore(before)
    spec.hold(hero, { forward = 1 }, 1)
    assert.has_speed(hero, 6)
    local ghost_world, ghost = project.load(folder)
    tuning.replace(ghost_world, tuning.values(world))
    assert.same({ 6, 10 }, { ghost.motor.speed, ghost.motor.damping })
  end)
end)
