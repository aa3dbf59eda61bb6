local gait = require "gait"
local shell = require "spec.shell"
local spec = require "gait.spec"

local function movement(factor)
  return ('return require("gait").movement {\n  input = function(_, _, x, y) return x, %s * y end,\n}'):format(
    factor
  )
end

local function ability(body)
  return 'local gait = require "gait"\nreturn gait.ability {\n' .. body .. "\n}"
end

local function scene(setup, rest)
  return ([[local gait = require "gait"
return gait.scene {
  setup = function(world, self)
    world:box { center = { 0, -0.5, 0 }, size = { 400, 1, 400 } }
    %s
  end,
  %s
}]]):format(setup, rest or "")
end

describe("a reload", function()
  local folder, faults

  local function options(files)
    folder, faults = spec.folder(files), {}
    return {
      scripts = { folder.path },
      on_error = function(message) faults[#faults + 1] = message end,
    }
  end

  local function runner(files, description)
    local hero, world = spec.character(description or { movement = "run" }, options(files))
    hero:set_input { forward = 1 }
    return hero, world
  end

  local function load_scene(files)
    local given = options(files)
    return gait.load(folder.path .. "/yard.lua", given)
  end

  local function speed_of(hero)
    hero.world:step(90)
    return math.floor(hero.speed * 100 + 0.5) / 100
  end

  after_each(function() folder.remove() end)

  it("changes how a character moves, from where it is", function()
    local hero, world = runner { ["movement/run.lua"] = movement(1) }
    assert.equal(4, speed_of(hero))
    local position = hero.position
    assert.is_true(world:reload())
    assert.equal(0, world.reloads)
    folder:write("movement/run.lua", movement(2))
    assert.is_true(world:reload())
    assert.equal(position, hero.position)
    assert.equal(8, speed_of(hero))
  end)

  it("leaves the old code running, wholly, while any file is broken", function()
    local files = { ["movement/run.lua"] = movement(1), ["abilities/slow.lua"] = ability "" }
    local hero, world = runner(files, { movement = "run", abilities = { "slow" } })
    folder:write("movement/run.lua", movement(2))
    for text, expected in pairs {
      [ability "oops oops"] = "abilities/slow.lua:3: ",
      ['local x = 1\nerror "half way"'] = "abilities/slow.lua:2: half way",
      [ability "motor = { sped = 1 }"] = "abilities/slow.lua:3: unknown parameter 'sped'",
      [""] = "abilities/slow.lua:1: the file is empty",
    } do
      folder:write("abilities/slow.lua", text)
      local before = world:hash()
      local done, message = world:reload()
      assert.is_false(done)
      assert.matches(expected, message, 1, true)
      assert.equal(before, world:hash())
      assert.equal(4, speed_of(hero))
    end
    folder:write("abilities/slow.lua", ability "motor = { speed = 3 }")
    assert.is_true(world:reload())
    assert.equal(6, speed_of(hero))
    assert.same({}, faults)
  end)

  it("reaches a module that a script requires and keeps", function()
    local hero, world = runner {
      ["lib/pace.lua"] = "return { new = function() return { factor = 1 } end }",
      ["movement/run.lua"] = 'local pace = require("lib.pace").new()\n' .. movement "pace.factor",
    }
    folder:write("lib/pace.lua", "return { new = function() return { factor = 1.5 } end }")
    assert.is_true(world:reload())
    assert.equal(6, speed_of(hero))
  end)

  it("picks up a new file that replaces a shipped one", function()
    local hero, world = runner({}, { movement = "adventure" })
    folder:write("movement/adventure.lua", movement(0.5))
    assert.is_true(world:reload())
    assert.equal(2, speed_of(hero))
  end)

  it("follows each way that editors save, and never takes a missing file for code", function()
    local hero, world = runner { ["movement/run.lua"] = movement(1) }
    local path = folder.path .. "/movement/run.lua"
    os.remove(path)
    assert.is_false((world:reload()))
    assert.equal(4, speed_of(hero))
    folder:write("movement/run.lua~", movement(2))
    os.rename(path .. "~", path)
    assert.is_true(world:reload())
    assert.equal(8, speed_of(hero))
    for factor = 3, 4 do
      folder:write("movement/run.lua", movement(factor))
      assert.is_true(world:reload())
    end
    assert.equal(16, speed_of(hero))
  end)

  it("of unchanged code, in mid-jump from a moving deck, changes nothing", function()
    local counter =
      ability "concurrent = true, state = { count = 0 }, update = function(self) self.count = self.count + 1 end"
    local function jump_from_deck(reloads)
      folder:write(
        "yard.lua",
        scene [[world:box { center = { 0, 1, 0 }, size = { 4, 0.2, 4 }, velocity = { 5, 0, 0 } }
        world:character { "humanoid", name = "hero", position = { 0, 1.1, 0 }, add_abilities = { "counter" } }]]
      )
      local world = gait.load(folder.path .. "/yard.lua", { scripts = { folder.path } })
      local hero = world:find "hero"
      world:step(20)
      spec.hold(hero, { jump = true }, 21 / 60)
      if reloads then
        folder:write("abilities/counter.lua", counter .. "\n")
        folder:write("yard.lua", shell.read(folder.path .. "/yard.lua") .. "\n")
        assert.is_true(world:reload())
        assert.same({ 1, 41 }, { world.reloads, hero:ability("counter").count })
      end
      world:step(60)
      return world:hash()
    end
    options { ["abilities/counter.lua"] = counter }
    assert.equal(jump_from_deck(false), jump_from_deck(true))
  end)

  it("keeps state by name, and gives new fields their defaults", function()
    local files =
      { ["abilities/bag.lua"] = ability "state = { count = 0, old = 1, coins = { gold = 0 } }" }
    local hero, world = runner(files, { abilities = { "bag" } })
    local bag = hero:ability "bag"
    bag.count, bag.coins.gold = 41, 7
    folder:write(
      "abilities/bag.lua",
      ability "state = { count = 0, keys = { 1 }, coins = { gold = 0, silver = 2 } }"
    )
    assert.is_true(world:reload())
    assert.same({ 41, { 1 }, { gold = 7, silver = 2 } }, { bag.count, bag.keys, bag.coins })
    assert.error_matches(function() return bag.old end, "'old'")
  end)

  it("never calls a timer that the new version lacks", function()
    local hero, world = runner(
      { ["abilities/bomb.lua"] = ability 'timers = { boom = function() error "boom" end }' },
      { abilities = { "bomb" } }
    )
    gait.after(hero:ability "bomb", 0.5, "boom")
    folder:write("abilities/bomb.lua", ability "")
    assert.is_true(world:reload())
    world:step(60)
    assert.same({}, faults)
  end)

  it("resumes a script that looped for ever, and then one that threw", function()
    local hero, world = runner(
      { ["abilities/boost.lua"] = ability "" },
      { abilities = { "boost" } }
    )
    for count, body in ipairs { "while true do end", 'error "again"' } do
      folder:write("abilities/boost.lua", ability(("update = function() %s end"):format(body)))
      assert.is_true(world:reload())
      assert.equal(4, speed_of(hero))
      assert.equal(count, #faults)
      assert.matches("boost.lua:3:", faults[count], 1, true)
    end
    folder:write(
      "abilities/boost.lua",
      ability "update = function(_, character) character:scale_input(2) end"
    )
    assert.is_true(world:reload())
    assert.equal(8, speed_of(hero))
  end)

  describe("of a scene", function()
    it("keeps characters where they are, and replaces only the bodies that were edited", function()
      local yard = 'world:box { name = "lift", center = { 9, 0, 0 }, velocity = { 0, 1, 0 } }\n'
        .. 'world:box { name = "wall", center = { %d, 0, 9 } } world:character { name = "hero", speed = %d }'
      local world = load_scene {
        ["yard.lua"] = scene(
          yard:format(1, 4) .. ' world:character { name = "extra", position = { 3, 0, 0 } }'
        ),
      }
      local hero, lift, wall = world:find "hero", world:find "lift", world:find "wall"
      spec.hold(hero, { forward = 1 }, 1)
      local position = hero.position
      folder:write("yard.lua", scene(yard:format(2, 5)))
      assert.is_true(world:reload())
      assert.same({ hero }, world:characters())
      assert.equal(position, hero.position)
      assert.near(1, lift.position.y, 1e-4)
      assert.equal(2, world:find("wall").position.x)
      assert.error_matches(function() return wall.position end, "has been removed")
      assert.equal(5, speed_of(hero))
    end)

    it("makes a character upright again once it is no longer given capsules", function()
      local lying = "{ from = { 0, 0.2, 0 }, to = { 1, 0.2, 0 }, radius = 0.2 }"
      local world =
        load_scene { ["yard.lua"] = scene("world:character { capsules = { " .. lying .. " } }") }
      folder:write("yard.lua", scene "world:character {}")
      assert.is_true(world:reload())
      assert.is_near(1.8, world:characters()[1].height, 1e-6)
    end)

    it("puts everything back if setup fails half way", function()
      local world = load_scene {
        ["yard.lua"] = scene 'world:character { "humanoid", name = "hero" } world:camera {}',
      }
      local hero = world:find "hero"
      spec.hold(hero, { jump = true }, 0.2)
      local before = world:hash()
      folder:write(
        "yard.lua",
        scene 'world:sphere {} world:character { name = "hero" } world:box { sise = 1 }'
      )
      local done, message = world:reload()
      assert.is_false(done)
      assert.matches("yard.lua:5: unknown key 'sise'", message, 1, true)
      assert.equal(before, world:hash())
      assert.is_true(hero:active "jump")
    end)

    it("follows a level's file", function()
      local level = "v -9 %d -9\nv 0 %d 9\nv 9 %d -9\nf 1 2 3\n"
      local world = load_scene {
        ["yard.lua"] = scene 'world:mesh { file = "deck.obj" }',
        ["deck.obj"] = level:format(1, 1, 1),
      }
      local function height() return world:raycast({ 0, 9, 0 }, { 0, -1, 0 }).point.y end
      folder:write("deck.obj", "")
      assert.matches("deck.obj", select(2, world:reload()), 1, true)
      assert.near(1, height(), 1e-5)
      folder:write("deck.obj", level:format(2, 2, 2))
      assert.is_true(world:reload())
      assert.near(2, height(), 1e-5)
      assert.equal(2, #world:bodies())
    end)

    it("piles nothing up, 200 times over", function()
      local text = scene(
        'gait.every(self, 1, "chime") world:character({}):on("ping", function() self.pings = self.pings + 1 end)',
        [[state = { updates = 0, chimes = 0, pings = 0 },
          update = function(self) self.updates = self.updates + 1 end,
          timers = { chime = function(self) self.chimes = self.chimes + 1 end }]]
      )
      local world, settled = load_scene { ["yard.lua"] = text }, nil
      local function memory()
        collectgarbage()
        collectgarbage()
        return collectgarbage "count"
      end
      for count = 1, 200 do
        folder:write("yard.lua", text .. "\n-- " .. count)
        assert(world:reload())
        settled = settled or memory()
      end
      assert.near(settled, memory(), 50)
      world:step(60)
      world:characters()[1]:emit "ping"
      assert.same(
        { 1, 60, 1, 1 },
        { #world:bodies(), world.scene.updates, world.scene.chimes, world.scene.pings }
      )
    end)
  end)
end)
