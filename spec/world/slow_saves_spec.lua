local Game = require "gait.tools.host.game"
local project = require "spec.mods.project"
local shell = require "spec.shell"
local system = require "system"
require "gait.spec"

local ROCK, FLOOR = { 20, 0, 0, 21, 1, 1 }, { -9, -1, -9, 9, 0, 9 }
local WHOLE, HALF = shell.obj_of { ROCK, FLOOR }, shell.obj_of { ROCK }
local COINS = "state = { coins = 0 }"

local function scene_of(level)
  local setup =
    'setup = function(w) w:level { file = "../%s" } w:character { "walker", name = "hero" } end'
  return project.script("scene", setup:format(level))
end

--- A square floor, as the text of a .gltf and of the .bin that it names.
local function gltf_floor(bin, height)
  local text =
    [[{ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
    "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
    "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
    "buffers": [{ "uri": "%s", "byteLength": 36 }] }]]
  return text:format(bin), ("<fffffffff"):pack(-9, height, -9, 0, height, 9, 9, height, -9)
end

--- Each gives the world, and a function that plays for so many seconds while following the files.
local HOSTS = {
  ["the window"] = function(folder)
    local game = Game.new(folder.path .. "/scenes/main.lua", { threads = 1 })
    return game.world,
      function(seconds)
        for _ = 1, seconds * 60 do
          game:advance(1 / 60)
        end
        return game.fault
      end
  end,
  ["a program that calls reload"] = function(folder)
    local world = project.load(folder)
    return world,
      function(seconds)
        local message
        for _ = 1, seconds * 6 do
          message = select(2, world:reload())
          world:step(10)
        end
        return message
      end
  end,
}

for host, open in pairs(HOSTS) do
  describe("in " .. host .. ",", function()
    local folder, world, hero, play

    local function start(files)
      folder = project.new(files)
      world, play = open(folder)
      hero = world:find "hero"
      play(0.5)
    end

    local function rename(from, to)
      assert(os.rename(folder.path .. "/" .. from, folder.path .. "/" .. to))
    end

    local function floor_height() return world:raycast({ 0, 9, 0 }, { 0, -1, 0 }).point.y end

    after_each(function() folder.remove() end)

    it("no one falls, however far an export has got", function()
      start { ["scenes/main.lua"] = scene_of "level.obj", ["level.obj"] = WHOLE }
      for length = 0, #WHOLE, 37 do
        folder:write("level.obj", WHOLE:sub(1, length))
        play(0.5)
        assert.is_at(hero, { 0, 0, 0 })
      end
      folder:write("level.obj", shell.obj_of { ROCK, { -9, -1, -9, 9, -0.2, 9 } })
      assert.is_nil(play(1))
      assert.is_at(hero, { 0, -0.2, 0 })
    end)

    it(
      "a floor that is really gone goes, and whoever still falls is put back if it returns",
      function()
        start { ["scenes/main.lua"] = scene_of "level.obj", ["level.obj"] = WHOLE }
        folder:write("level.obj", HALF)
        assert.is_nil(play(4))
        assert.is_true(hero.position.y < -5)
        folder:write("level.obj", WHOLE)
        play(1)
        assert.is_at(hero, { 0, 0, 0 })
      end
    )

    it("a character keeps its state while the part that spawns it is not yet written", function()
      local setup = [[setup = function(w)
        if w:level({ file = "../level.obj" }).bodies[1].triangle_count > 12 then
          w:character { "walker", name = "hero" }
        end
      end]]
      start { ["scenes/main.lua"] = project.script("scene", setup), ["level.obj"] = WHOLE }
      hero.motor.speed = 9
      folder:write("level.obj", shell.obj_of { FLOOR })
      play(0.5)
      folder:write("level.obj", WHOLE)
      play(1)
      assert.same({ hero, 9 }, { world:find "hero", hero.motor.speed })
    end)

    it("a glTF follows its buffer, whichever is written first", function()
      local text, bytes = gltf_floor("a.bin", 0)
      start { ["scenes/main.lua"] = scene_of "l.gltf", ["l.gltf"] = text, ["a.bin"] = bytes }
      folder:write("a.bin", select(2, gltf_floor("a.bin", -0.25)))
      play(1)
      assert.near(-0.25, floor_height(), 1e-5)

      text, bytes = gltf_floor("b.bin", -0.5)
      folder:write("l.gltf", text)
      play(1)
      folder:write("b.bin", bytes:sub(1, 20))
      assert.matches("l.gltf", play(1))
      assert.near(-0.25, floor_height(), 1e-5)
      folder:write("b.bin", bytes)
      assert.is_nil(play(1))
      assert.near(-0.5, floor_height(), 1e-5)
    end)

    local mod = project.script("mod", ('wrap = { ["abilities/jump"] = { %s } }'):format(COINS))
    for what, case in pairs {
      ["a script that replaces a shipped one"] = {
        "scripts/abilities/jump.lua",
        { ["scripts/abilities/jump.lua"] = project.script("ability", COINS) },
      },
      ["a mod's file"] = { "mods/m/mod.lua", { ["mods/m/mod.lua"] = mod } },
      ["a whole mod"] = { "mods/m", { ["mods/m/mod.lua"] = mod } },
    } do
      it(what .. " keeps its state, whether it is away for a moment or for long", function()
        start(case[2])
        hero:ability("jump").coins = 42
        for _, seconds in ipairs { 0.5, 3 } do
          rename(case[1], "away")
          play(seconds)
          local is_gone = not pcall(function() return hero:ability("jump").coins end)
          assert.is_true(is_gone or seconds < 1)
          rename("away", case[1])
          assert.is_nil(play(0.5))
          assert.equal(42, hero:ability("jump").coins)
        end
      end)
    end

    it("nothing changes while a file is away for a moment, even with the scene edited", function()
      start {
        ["gait-tuning.lua"] = "return { motor = { speed = 6 } }",
        ["scripts/abilities/Jump.lua"] = project.script("ability", COINS),
      }
      local jump = hero:ability "jump"
      for coins, name in ipairs { "gait-tuning.lua", "scripts/abilities/Jump.lua" } do
        jump.coins = coins
        rename(name, "away")
        folder:write("scenes/main.lua", project.scene('"walker"', "-- " .. name))
        play(0.5)
        assert.same({ 6, coins }, { hero.motor.speed, jump.coins })
        rename("away", name)
        assert.is_nil(play(0.5))
        assert.same({ 6, coins }, { hero.motor.speed, jump.coins })
      end
    end)

    it("a deleted script that nothing replaces is reported, and plays on", function()
      start()
      rename("scripts/characters/walker.lua", "away")
      assert.matches("unknown character 'walker'", play(3))
      assert.equal(3, hero.motor.speed)
    end)
  end)
end

describe("a deletion takes effect within a second", function()
  local TUNED = { ["gait-tuning.lua"] = "return { motor = { speed = 6 } }" }

  it("in the window", function()
    local folder <close> = project.new(TUNED)
    local world, play = HOSTS["the window"](folder)
    os.remove(folder.path .. "/gait-tuning.lua")
    play(0.9)
    assert.equal(3, world.player.motor.speed)
  end)

  it("in a program that does not step", function()
    local folder <close> = project.new(TUNED)
    local world, hero = project.load(folder)
    os.remove(folder.path .. "/gait-tuning.lua")
    assert.matches("gait-tuning.lua: waiting", select(2, world:reload()), 1, true)
    system.sleep(0.8)
    assert.is_true(world:reload())
    assert.equal(3, hero.motor.speed)
  end)
end)

describe("a program that renames a script, and what names it,", function()
  it("does not have to wait", function()
    local folder <close> = project.new()
    local world, hero = project.load(folder)
    os.remove(folder.path .. "/scripts/characters/walker.lua")
    folder:write("scripts/characters/runner.lua", project.script("character", "speed = 8"))
    folder:write("scenes/main.lua", project.scene '"runner"')
    assert.is_true(world:reload())
    assert.equal(8, hero.motor.speed)
  end)
end)

describe("the window", function()
  it("shows no fault for a model that does not load until it is whole", function()
    local folder <close> = project.new { ["scenes/main.lua"] = scene_of "l.obj", ["l.obj"] = WHOLE }
    local _, play = HOSTS["the window"](folder)
    folder:write("l.obj", "v 0")
    assert.is_nil(play(0.5))
    assert.matches("l.obj", play(0.5))
  end)

  it(
    "shows no fault for a file that is emptied and then written, or for half of a group",
    function()
      local folder <close> = project.new()
      local game = Game.new(folder.path .. "/scenes/main.lua", { report = error })
      local walker = "scripts/characters/walker.lua"
      folder:write(walker, "")
      for _ = 1, 5 do
        game:advance(0.05)
      end
      folder:write(walker, project.script("character", 'abilities = { "new" }'))
      game:advance(0.05)
      folder:write("scripts/abilities/new.lua", project.script("ability", ""))
      game:advance(0.05)
      assert.is_table(game.world.player:ability "new")
    end
  )
end)
