local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

describe("a script's self", function()
  local tank = gait.movement {
    name = "tank",
    params = {
      turn_rate = { 90, min = 0, max = 720 },
      gear = { "low", choices = { "low", "high" } },
    },
    state = { laps = {} },
    yaw = function(self, _, x) return 0, x * self.turn_rate end,
    input = function(_, _, _, y) return 0, y end,
  }

  it("has its defaults, then what its entry gives, then what is assigned", function()
    local plain = spec.character { movement = tank }
    local hero = spec.character { movement = { tank, turn_rate = 30 } }
    assert.same({ 90, 30 }, { plain.movement.turn_rate, hero.movement.turn_rate })
    hero.movement.turn_rate = 45
    spec.hold(hero, { horizontal = 1 }, 1)
    assert.near(45, hero.yaw, 1e-3)
    hero.movement.turn_rate = nil
    assert.equal(30, hero.movement.turn_rate)
  end)

  it("shares neither state nor parameters with another character's", function()
    local hero, world = spec.character { movement = tank }
    local other = world:character { movement = tank }
    hero.movement.gear = "high"
    table.insert(hero.movement.laps, 61)
    assert.same({ "low", {} }, { other.movement.gear, other.movement.laps })
  end)

  it("refuses other fields, and values out of range", function()
    local self = spec.character({ movement = tank }).movement
    fails(function() return self.turnrate end, "did you mean 'turn_rate'")
    fails(
      function() self.lap = 1 end,
      "not a parameter or declared state of tank; did you mean 'laps'"
    )
    fails(function() self.turn_rate = 721 end, "from 0 to 720, not 721")
    fails(function() self.gear = "hihg" end, "one of low, high.*did you mean 'high'")
    assert.equal(90, self.turn_rate)
  end)

  it("may have a field of its own by the name of a common setting", function()
    local counter = gait.ability {
      name = "counter",
      params = { timeout = "never" },
      state = { index = 0 },
      update = function(self) self.index = self.index + 1 end,
    }
    local hero = spec.character { abilities = { counter } }
    spec.step(hero, 4)
    assert.same({ 5, "never", 0 }, {
      hero:ability("counter").index,
      hero:ability("counter").timeout,
      hero.animator.ability_index,
    })
  end)
end)

describe("parameters that several characters are listed with", function()
  it("change for only the one that sets them, and then come back", function()
    local world = spec.world()
    local description = { abilities = { { "jump", height = 2, buffer = 0.3 } } }
    world:character(description)
    local first = world:character(description):ability "jump"
    local second = world:character(description):ability "jump"
    first.height, first.air_jumps = 3, 1
    assert.same({ 3, 1, 0.3 }, { first.height, first.air_jumps, first.buffer })
    assert.same({ 2, 0, 0.3 }, { second.height, second.air_jumps, second.buffer })
    first.height, first.air_jumps = nil, nil
    assert.same({ 2, 0 }, { first.height, first.air_jumps })
  end)

  it("are copied for each, where they are tables", function()
    local world = spec.world()
    local bag = gait.ability { name = "bag", params = { holds = { false, type = "any" } } }
    local description = { abilities = { { bag, holds = { "rope" } } } }
    world:character(description)
    local first = world:character(description):ability "bag"
    local second = world:character(description):ability "bag"
    table.insert(first.holds, "lamp")
    assert.same({ "rope" }, second.holds)
  end)
end)

describe("a script's file", function()
  local SPEEDY =
    'local gait = require "gait"\n\nreturn gait.movement {\n  input = function(_, _, x, y) return x, 2 * y end,\n}\n'

  local function load_movement(files, name)
    local folder = spec.folder(files)
    finally(folder.remove)
    return spec.character({ movement = name or "speedy" }, { scripts = { folder.path } })
  end

  for saved, files in pairs {
    ["with Windows line ends"] = { ["movement/speedy.lua"] = SPEEDY:gsub("\n", "\r\n") },
    ["with a byte-order mark"] = { ["movement/speedy.lua"] = "\xEF\xBB\xBF" .. SPEEDY },
    ["in other letter case"] = { ["movement/Speedy.LUA"] = SPEEDY },
  } do
    it("works the same saved " .. saved, function()
      local hero = load_movement(files)
      spec.hold(hero, { forward = 1 })
      assert.equal(2, hero.input.y)
    end)
  end

  it("may have spaces and accents in its name, and replaces a shipped one of its name", function()
    for _, name in ipairs { "très vite", "adventure" } do
      local hero = load_movement({ ["movement/" .. name .. ".lua"] = SPEEDY }, name)
      spec.hold(hero, { forward = 1 })
      assert.equal(2, hero.input.y)
    end
  end)

  for expected, text in pairs {
    [":1: the file is empty"] = "\n",
    [":1: the file is UTF-16"] = "\xFF\xFE" .. SPEEDY:gsub(".", "%0\0"),
    [":1: the file is damaged"] = SPEEDY:sub(1, 20) .. ("\0"):rep(50),
    [":4: '}' expected"] = SPEEDY:gsub("input =", "input")
      :gsub("input function", "input = 1 function"),
    [":4: unknown key 'imput' in gait.movement; did you mean 'input'?"] = SPEEDY:gsub(
      "input",
      "imput"
    ),
    [":3: 'gaits' is not declared"] = SPEEDY:gsub("gait%.", "gaits."),
    [":5: the file must return gait.movement { ... }, not nothing"] = SPEEDY:gsub(
      "return gait",
      "gait"
    ),
    [":1: the file must return gait.movement { ... }, not gait.ability"] = 'return require("gait").ability {}',
    [":4: 'pace' in params must be a finite number of at least 1, not 0"] = SPEEDY:gsub(
      "  input",
      "  params = { pace = { 0, min = 1 } }, input"
    ),
  } do
    it(("that is wrong says “speedy.lua%s”"):format(expected), function()
      fails(
        function() load_movement { ["movement/speedy.lua"] = text } end,
        "movement/speedy.lua" .. expected,
        1,
        true
      )
    end)
  end
end)

describe("a callback that fails", function()
  local flaky = gait.ability {
    name = "flaky",
    concurrent = true,
    motor = { speed = 1 },
    params = { fails = false },
    update = function(self)
      if self.fails then error "snapped" end
    end,
  }

  it("lets the tick finish, and then makes step raise with its file and line", function()
    local hero, world = spec.character { abilities = { flaky } }
    local other = world:character { position = { 3, 5, 0 } }
    hero:ability("flaky").fails = true
    fails(function() world:step(10) end, "definition_spec.lua:%d+: snapped")
    assert.equal(2, world.tick)
    assert.is_true(other.position.y < 5)
    assert.has_no.errors(function() world:step(10) end)
  end)

  it(
    "suspends the script on that character alone, drops its overrides, and is reported once",
    function()
      local messages = {}
      local world =
        spec.world { on_error = function(message) messages[#messages + 1] = message end }
      local sound = world:character { abilities = { flaky } }
      local broken =
        world:character { abilities = { { flaky, fails = true } }, position = { 2, 0, 0 } }
      world:character { abilities = { { flaky, fails = true } }, position = { 4, 0, 0 } }
      world:step(10)
      assert.equal(10, world.tick)
      assert.equal(1, #messages)
      assert.matches("stack traceback", messages[1])
      assert.same({ 1, 4 }, { sound.motor.speed, broken.motor.speed })
      assert.matches("suspended", broken:why "flaky")
    end
  )

  it("by giving NaN moves nothing, and is named", function()
    local world = spec.world()
    local hero = world:character {
      movement = gait.movement { name = "mad", input = function() return 0, 0 / 0 end },
    }
    fails(
      function() world:step() end,
      "definition_spec.lua:%d+: input must give two finite numbers"
    )
    assert.equal(0, hero.position.z)
  end)

  for _, method in ipairs { "step", "snapshot", "restore", "reload" } do
    it(("by calling %s is told that it may not"):format(method), function()
      local world = spec.world()
      world:character {
        abilities = {
          gait.ability { name = "meddler", update = function() world[method](world) end },
        },
      }
      fails(function() world:step() end, method .. " cannot be called from inside a callback")
    end)
  end
end)
