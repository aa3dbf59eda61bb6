local gait = require "gait"
local project = require "spec.mods.project"
local spec = require "gait.spec"
local tuning = require "gait.tuning"

local function mod(body) return project.script("mod", body) end

local function names_of(list)
  local names = {}
  for index, item in ipairs(list) do
    names[index] = item.name
  end
  return table.concat(names, " ")
end

describe("a mod", function()
  it("sets parameters above the character's file and below assignment", function()
    local folder <close> = project.new {
      ["mods/fast/mod.lua"] = mod 'set = { motor = { speed = 7 }, ["abilities/jump"] = { height = 2 } }',
    }
    local _, hero = project.load(folder)
    spec.hold(hero, { forward = 1 }, 1)
    assert.has_speed(hero, 7)
    assert.same({ "mod", "fast" }, { tuning.source(hero:ability "jump", "height") })
    hero.motor.speed = 2
    assert.equal(2, hero.motor.speed)
    hero.motor.speed = nil
    assert.equal(7, hero.motor.speed)
  end)

  it("can keep to the characters of one file, of those built on it, or of one name", function()
    local folder <close> = project.new {
      ["scripts/characters/guard.lua"] = project.script("character", '"walker"'),
      ["mods/some/mod.lua"] = mod [[set = {
        ["characters/walker"] = { motor = { speed = 5 } },
        ["characters/boss"] = { motor = { speed = 9 } },
      }]],
    }
    local world, hero = project.load(folder)
    assert.equal(5, hero.motor.speed)
    assert.equal(5, world:character({ "guard" }).motor.speed)
    assert.equal(9, world:character({ "guard", name = "boss" }).motor.speed)
    assert.equal(4, world:character({}).motor.speed)
  end)

  it("puts an ability before or after a named one, in each list that has it", function()
    local folder <close> = project.new {
      ["mods/more/scripts/abilities/one.lua"] = project.script("ability", "params = { n = 1 }"),
      ["mods/more/mod.lua"] = mod [[add_abilities = {
        { "one", before = "fall", n = 2 },
        { "one", name = "two", after = "fall", characters = "walker" },
      }]],
    }
    local world, hero = project.load(folder)
    assert.equal("jump one fall two speed_change", names_of(hero.abilities))
    assert.equal(2, hero:ability("one").n)
    assert.equal("one fall", names_of(world:character({ abilities = { "fall" } }).abilities))
    assert.equal("jump", names_of(world:character({ abilities = { "jump" } }).abilities))
  end)

  it("wraps callbacks, with later mods outside earlier ones", function()
    local function wrapper(expression)
      return mod(([[wrap = { ["movement/adventure"] = { input = function(original, ...)
        local x, y = original(...)
        return x, %s
      end } }]]):format(expression))
    end
    local folder <close> =
      project.new { ["mods/a/mod.lua"] = wrapper "y + 1", ["mods/b/mod.lua"] = wrapper "y / 4" }
    local _, hero = project.load(folder)
    spec.hold(hero, { forward = 1 })
    assert.has_input(hero, 0, 0.5)
  end)

  it("wraps a callback that the script lacks, and keeps state that snapshots hold", function()
    local folder <close> = project.new {
      ["mods/tired/mod.lua"] = mod [[wrap = { ["abilities/speed_change"] = {
        state = { sprints = 0 },
        can_start = function(original, self, ...) return self.sprints < 1 and original(self, ...) end,
        on_stop = function(original, self) self.sprints = self.sprints + 1 end,
      } }]],
    }
    local world, hero = project.load(folder)
    local fresh = world:snapshot()
    assert.is_true(hero:start "speed_change")
    hero:stop "speed_change"
    assert.is_false((hero:start "speed_change"))
    world:restore(fresh)
    assert.is_true(hero:start "speed_change")
  end)

  it("is named when its wrap fails, and play goes on", function()
    local folder <close> = project.new {
      ["mods/bad/mod.lua"] = mod 'wrap = { ["abilities/jump"] = { watch = function() error "oh" end } }',
    }
    local world, _, faults = project.load(folder)
    world:step(3)
    assert.equal(1, #faults)
    assert.matches("mods/bad/mod.lua:2: oh (jump is suspended)", faults[1], 1, true)
  end)

  it("finds its own modules first", function()
    local function files_of(files, name, speed)
      files["mods/" .. name .. "/scripts/lib/n.lua"] = "return " .. speed
      files["mods/" .. name .. "/mod.lua"] =
        mod(('set = { ["characters/%s"] = { motor = { speed = require "lib.n" } } }'):format(name))
      return files
    end
    local folder <close> = project.new(files_of(files_of({}, "a", 5), "b", 6))
    local world = project.load(folder)
    assert.equal(5, world:character({ name = "a" }).motor.speed)
    assert.equal(6, world:character({ name = "b" }).motor.speed)
  end)

  it("reloads on save, is picked up when installed, and leaves no trace when removed", function()
    local folder <close> = project.new()
    local world, hero = project.load(folder)
    folder:write("mods/late/mod.json", project.manifest "late")
    folder:write("mods/late/mod.lua", mod "set = { motor = { speed = 6 } }")
    assert.is_true(world:reload())
    assert.equal(6, hero.motor.speed)

    folder:write("mods/late/mod.lua", mod "set = { motor = { sped = 8 } }")
    assert.matches("mod.lua:2: unknown parameter 'sped'", select(2, world:reload()))
    assert.equal(6, hero.motor.speed)

    folder:write("mods/late/mod.lua", mod "set = { motor = { speed = 8 } }")
    assert.is_true(world:reload())
    assert.equal(8, hero.motor.speed)

    assert(os.rename(folder.path .. "/mods/late", folder.path .. "/late"))
    assert.is_true(world:reload())
    assert.equal(3, hero.motor.speed)
    local reloads = world.reloads
    world:reload()
    assert.equal(reloads, world.reloads)
  end)

  for sentence, case in pairs {
    ["a value out of range"] = {
      'set = {\n["abilities/jump"] = {\nheight = -1 } }',
      "mod.lua:4: 'height' in jump must be",
    },
    ["an unknown script"] = {
      'wrap = { ["abilities/jupm"] = {} }',
      "mod.lua:2: unknown ability 'jupm'.*did you mean 'jump'",
    },
    ["an unknown callback"] = {
      'wrap = { ["abilities/jump"] = { on_strat = print } }',
      "did you mean 'on_start'",
    },
    ["an ability with no place"] = { 'add_abilities = { "fall" }', "either `before` or `after`" },
    ["an unknown control"] = { 'bind = { dash = "key:qq" }', "mod.lua:2: unknown control" },
    ["state that the script has"] = {
      'wrap = { ["abilities/jump"] = { state = { height = 1 } } }',
      "already has 'height'",
    },
  } do
    it(
      "is refused for " .. sentence,
      function() assert.matches(case[2], project.refusal { ["mods/m/mod.lua"] = mod(case[1]) }) end
    )
  end

  it("cannot replace a script by taking its name", function()
    local message =
      project.refusal { ["mods/m/scripts/abilities/jump.lua"] = project.script("ability", "") }
    assert.matches("^mods/m/scripts/abilities/jump.lua:1: .*already has this name", message)
  end)
end)

describe("several mods", function()
  it("load by name, after their dependencies, however they are given", function()
    local folder <close> = spec.folder {
      ["1/mod.json"] = project.manifest "c",
      ["2/mod.json"] = project.manifest("a", '"dependencies": { "d": "1.0" }'),
      ["3/mod.json"] = project.manifest "b",
      ["4/mod.json"] = project.manifest "d",
    }
    for _, order in ipairs { "1234", "4321", "24131" } do
      local folders = {}
      for digit in order:gmatch "." do
        folders[#folders + 1] = folder.path .. "/" .. digit
      end
      assert.equal("d a b c", names_of(gait.world({ mods = folders }):mods()))
    end
  end)

  it("are reported where two set the same thing, and the later wins", function()
    local folder <close> = project.new {
      ["mods/a/mod.lua"] = mod "set = { motor = { speed = 5, damping = 3 } }",
      ["mods/b/mod.lua"] = mod "set = { motor = {\nspeed = 6, acceleration = 9 } }",
    }
    local world, hero = project.load(folder)
    local _, conflicts = world:mods()
    assert.equal(6, hero.motor.speed)
    assert.equal(1, #conflicts)
    assert.equal(3, conflicts[1].line)
    assert.matches("a and b both set 'speed' in motor, and b wins", conflicts[1].message)
  end)
end)

describe("a manifest", function()
  for sentence, case in pairs {
    ["is missing"] = { false, "mod.json:1: a mod needs this manifest" },
    ["is not JSON"] = { '{\n"name": "m",\n"version": @ }', "mod.json:3: this is not JSON" },
    ["is empty"] = { "", "mod.json:1: this is not JSON" },
    ["has no version"] = { '{ "name": "m" }', "a version is written like" },
    ["has a misspelt key"] = {
      '{\n"name": "m",\n"verison": "1" }',
      "mod.json:3: .*did you mean 'version'",
    },
    ["nests without end"] = { ("["):rep(60000), "nested too deeply" },
    ["needs a missing mod"] = {
      project.manifest("m", '"dependencies": ["core"]'),
      "m needs the mod 'core', which is not installed",
    },
    ["needs a later Gait"] = {
      project.manifest("m", '"dependencies": { "gait": "99" }'),
      "m needs gait 99 or later",
    },
    ["needs itself"] = { project.manifest("m", '"dependencies": ["m"]'), "circle: m needs m" },
  } do
    it("that " .. sentence .. " is refused before any code runs", function()
      local message = project.refusal {
        ["mods/a/mod.lua"] = 'error "code ran"',
        ["mods/m/mod.lua"] = mod "",
        ["mods/m/mod.json"] = case[1],
      }
      assert.matches(case[2], message)
    end)
  end

  it("reads the same with a byte-order mark, CRLF, capitals and an accented folder", function()
    local folder <close> = spec.folder {
      ["mön mod/Mod.JSON"] = '\xEF\xBB\xBF\r\n{\r\n"name": "m",\r\n"version": "2.1"\r\n}\r\n',
      ["mön mod/MOD.lua"] = mod "set = { motor = { speed = 5 } }",
    }
    local world = gait.world { mods = folder.path .. "/mön mod/" }
    assert.equal("2.1", world:mods()[1].version)
    assert.equal(5, world:character({}).motor.speed)
  end)
end)

describe("the example mods", function()
  local function hero_with(name)
    local world = spec.world { "flat", mods = "examples/mods/" .. name }
    return spec.character({ "humanoid", input_map = "default" }, world)
  end

  it("make a jump on the moon four metres high", function()
    local hero = hero_with "moon"
    spec.hold(hero, { jump = true }, 0.1)
    spec.hold_until(hero, { jump = true }, function() return hero.vertical_speed <= 0 end)
    assert.is_near(4, hero.position.y, 0.05)
  end)

  it("leave `gait check` nothing to say of the playground", function()
    local mods = { "examples/mods/moon", "examples/mods/air_dash" }
    assert.same({}, (require("gait.check").paths({ "scenes/playground.lua" }, { mods = mods })))
  end)

  it("give one dash in the air for each jump", function()
    local hero = hero_with "air_dash"
    spec.hold(hero, { ["key:space"] = true }, 0.3)
    spec.hold(hero, { ["key:b"] = true }, 0.1)
    assert.has_speed(hero, 14)
    spec.wait(hero, 0.2)
    assert.matches("needs a jump", select(2, hero:start "air_dash"))
  end)
end)
