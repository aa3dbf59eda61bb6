local core = require "gait.core"
local demo = require "gait.demo"
local files = require "gait.base.files"
local gait = require "gait"
local project = require "spec.mods.project"
local scenes = require "gait.world.scene"
local spec = require "gait.spec"

local FLOOR = "world:box { center = { 0, -0.5, 0 }, size = { 40, 1, 40 } }"

local function scene(body) return { ["scenes/main.lua"] = project.script("scene", body) } end

local function names_in(list)
  local names = {}
  for index, handle in ipairs(list) do
    names[index] = handle.name
  end
  return table.concat(names, ", ")
end

local function help_of(player) return scenes.help(core.record(player.world), player)[1] end

describe("a scene with a spawn", function()
  local function text(speed)
    return ([[state = { left = {} },
      setup = function(world) %s end,
      spawn = function(self, world, number)
        world:box { name = "flag " .. number, center = { number, 9, 0 } }
        return world:character { "walker", name = "p" .. number, speed = %d, input_map = "default" }
      end,
      leave = function(self, player, number) self.left[number] = player.name end]]):format(
      FLOOR,
      speed
    )
  end

  it("starts with one player, and gives each newcomer the lowest free number", function()
    local folder <close> = project.new(scene(text(3)))
    local world = project.load(folder)
    assert.equal("p1", names_in(world:players()))
    assert.equal(2, select(2, world:add_player()))
    assert.equal(3, select(2, world:add_player()))
    world:remove_player(2)
    assert.equal("p1, p3", names_in(world:players()))
    assert.same({ [2] = "p2" }, world.scene.left)
    assert.is_nil(world:find "flag 2")
    assert.is_not_nil(world:find "flag 3")
    assert.equal("p2", world:add_player().name)
    assert.error_matches(function() world:remove_player(7) end, "there is no player 7")
  end)

  it("puts 64 players who start at one place on the ground, clear of each other", function()
    local folder <close> = project.new(scene(text(3)))
    local world = project.load(folder)
    for _ = 2, 64 do
      local player = world:add_player()
      assert.near(0, player.position.y, 0.01)
      for _, other in ipairs(world:players()) do
        assert.is_true(other == player or other.position:distance(player.position) > 1)
      end
    end
  end)

  it("changes each player on a reload, in place, and brings back none who left", function()
    local folder <close> = project.new(scene(text(3)))
    local world = project.load(folder)
    local second = world:add_player()
    world:remove_player(1)
    second:teleport { 5, 0, 5 }
    folder:write("scenes/main.lua", project.script("scene", text(7)))
    assert(world:reload())
    assert.same({ second }, world:players())
    assert.equal(7, second.motor.speed)
    assert.is_at(second, { 5, 0, 5 })
  end)

  it("keeps the player that its setup made, when it is saved with a spawn", function()
    local folder <close> = project.new()
    local world, hero = project.load(folder)
    hero:teleport { 5, 0, 5 }
    folder:write(
      "scenes/main.lua",
      project.script("scene", (text(7):gsub('"p" .. number', '"hero"')))
    )
    assert(world:reload())
    assert.same({ hero }, world:players())
    assert.is_at(hero, { 5, 0, 5 })
  end)

  it("is left as it was by a spawn that fails, and names the line", function()
    local folder <close> = project.new(scene [[spawn = function(self, world, number)
      local hero = world:character { "walker", input_map = "default" }
      if number == 2 then error "no room" end
      return hero
    end]])
    local world = project.load(folder)
    assert.error_matches(function() world:add_player() end, "no room.*main.lua:4")
    assert.equal(1, #world:characters())
    assert.matches(
      "^scenes/main.lua:2: `spawn` must return the player's character",
      project.refusal(scene 'spawn = function(self, world) world:character { "walker" } end')
    )
  end)
end)

describe("a scene that makes its player in setup", function()
  local FILES = scene(
    ([[state = { hero = false, height = 0 },
    setup = function(world, self)
      %s
      self.hero = world:character { "humanoid", name = "hero", position = { 1, 0, 2 }, input_map = "default" }
      self.hero.motor.speed = 9
      self.hero:bind("jump", "key:j")
      world:camera { character = self.hero, view = "top_down" }
    end,
    update = function(self, world) self.height = self.hero.position.y + world.player.position.y end]]):format(
      FLOOR
    )
  )

  it("lends that character out, and has it wait at the start in between", function()
    local folder <close> = project.new(FILES)
    local world, hero, faults = project.load(folder)
    world:remove_player(1)
    world:step(5)
    assert.equal(hero, (world:add_player()))
    hero:set_input("forward", 1)
    world:step(30)
    world:remove_player(1)
    world:step(30)
    assert.is_at(hero, { 1, 0, 2 }, 0.05)
    assert.same({}, faults)
  end)

  it("gives further players a copy of it as it began, and removes that as they leave", function()
    local folder <close> = project.new(FILES)
    local world, hero = project.load(folder)
    world:remove_player(1)
    world:add_player()
    hero.motor.speed = 1
    hero:teleport { 9, 0, 9 }
    local copy, number = world:add_player()
    assert.equal("hero 2", copy.name)
    assert.is_at(copy, { 1, 0, 2 }, 0.05)
    assert.equal(9, copy.motor.speed)
    assert.equal("top_down", copy.camera.view.name)
    assert.same(hero:bindings "jump", copy:bindings "jump")
    world:remove_player(number)
    assert.same({ hero }, world:characters())
  end)

  it("cannot take a player if it has none", function()
    local folder <close> = project.new { ["scenes/main.lua"] = project.scene '"walker"' }
    local world = project.load(folder)
    assert.error_matches(function() world:add_player() end, "give it a `spawn`")
  end)
end)

describe("the shipped scene", function()
  local paths = files.scripts_in("scenes", { moves = "examples/moves/scenes/main.lua" })
  if not gait.world():can_have_props() then paths.props = nil end

  for _, name in ipairs(core.sorted_keys(paths)) do
    it(name .. " plays with no player, and with three who come and go", function()
      local world = gait.load(paths[name], { threads = 1 })
      local others = #world:characters() - 1
      world:remove_player(1)
      world:step(5)
      assert.is_nil(world.player)
      for _ = 1, 3 do
        world:add_player()
      end
      for _, key in ipairs { "key:tab", "key:v", "key:m" } do
        spec.press(world.player, key)
        world:step(2)
      end
      assert.equal(3, #world:players())
      for number = 1, 3 do
        world:remove_player(number)
        world:step(2)
      end
      assert.same({}, world:players())
      assert.equal(others, #world:characters())
    end)
  end

  it("playground keeps a style and its help for each player, until they leave", function()
    local world = gait.load "playground"
    local second = world:add_player()
    second:set_input("style_3", true)
    world:step(2)
    assert.same({ "adventure", "rpg" }, { world.player.movement.name, second.movement.name })
    assert.matches("^Adventure", help_of(world.player))
    assert.matches("^RPG", help_of(second))
    world:remove_player(2)
    assert.matches("^Adventure", help_of(world:add_player()))
  end)

  it("parkour can be finished by a player who follows another", function()
    local world = gait.load("parkour", { threads = 1 })
    world:find("horse"):teleport { 12, 4.03, -157 }
    world.player:teleport { 11, 10.53, -169 }
    world:step(20)
    world:remove_player(1)
    world:add_player()
    demo.play(world)
    assert.is_number(world.scene.finished)
  end)
end)
