local check = require "gait.check"
local project = require "spec.mods.project"
local spec = require "gait.spec"

--- The wrap's body is on line 3.
local function wrap(address, body)
  return project.script("mod", ('wrap = { ["%s"] = {\n%s } }'):format(address, body))
end

local function jump(body) return wrap("abilities/jump", body) end
local function input(body)
  return wrap("movement/adventure", ("input = function(original, ...) %s end"):format(body))
end

local HARMLESS = project.script(
  "mod",
  [[wrap = {
    ["abilities/jump"] = { on_start = function(original, ...) original(...) end },
    ["movement/adventure"] = { input = function(original, ...) return original(...) end },
  }]]
)
local HEAP = '%s[#%s + 1] = ("x"):rep(1e3):rep(6e3)'

--- The first line of the one fault that a few seconds of play give, without the folder's path.
local function fault_with(files)
  files["mods/inner/mod.lua"], files["mods/zouter/mod.lua"] = HARMLESS, HARMLESS
  local folder <close> = project.new(files)
  local _, hero, faults = project.load(folder)
  spec.hold(hero, { forward = 1, jump = true }, 2.5, function() return faults[1] end)
  assert.equal(1, #faults)
  return faults[1]:match("^[^\n]*"):sub(#folder.path + 2)
end

describe("a mod is named, with its line, between two that are harmless, when", function()
  for sentence, case in pairs {
    ["its wrap gives NaN"] = { input "return 0 / 0, 0", "two finite numbers.* not NaN" },
    ["its wrap gives too much"] = { input "return 0, 1e9", "two finite numbers" },
    ["its wrap forgets to return"] = { input "original(...)", "two finite numbers.* not nil" },
    ["its wrap takes all memory"] = {
      jump 'on_start = function() local s = "x" while true do s = s .. s end end',
      "too much memory",
    },
    ["its wrap calls the original for ever"] = {
      jump "on_start = function(original, ...) while true do original(...) end end",
      "ran for too long",
    },
    ["its wrap leaves out the original's arguments"] = {
      jump "on_start = function(original) return original() end",
      "not given all of its arguments",
    },
    ["its wrap ends in a bad call to Gait"] = {
      jump 'on_start = function(_, self) return gait.after(self, 1, "never") end',
      "unknown timer 'never'",
    },
    ["its wrap is not written in Lua"] = { jump "on_start = math.floor", "bad argument" },
    ["its wrap spoils what the original is given"] = {
      jump "on_start = function(original, self) return original(self, {}) end",
      "with the arguments given here",
    },
    ["its observer takes all memory"] = {
      jump 'on_start = function(_, _, hero) hero:on("x", function() ("x"):rep(1e9) end) hero:emit "x" end',
      "memory",
    },
    ["its handler sets off its own event without end"] = {
      jump [[events = { ability_active = function(_, _, hero)
        if not hero:start "speed_change" then hero:stop("speed_change", true) end
      end }]],
      "endless chain of events",
    },
    ["its observer fails"] = {
      jump 'on_start = function(_, _, hero) hero:on("x", function() error "oh" end) hero:emit "x" end',
      "oh",
    },
  } do
    it(sentence, function()
      local fault = fault_with { ["mods/m/mod.lua"] = case[1] }
      assert.matches("^mods/m/mod.lua:3: .*" .. case[2] .. ".*%[mod m%]$", fault)
    end)
  end

  it("it heaps up memory over many ticks", function()
    local watch = ("state = { heap = {} }, watch = function(_, self) %s end"):format(
      HEAP:format("self.heap", "self.heap")
    )
    local fault = fault_with { ["mods/m/mod.lua"] = jump(watch) }
    assert.matches("^mods/m/mod.lua:[23]: .*too much memory.*%[mod m%]$", fault)
  end)

  it("a script of its own fails", function()
    local fault = fault_with {
      ["mods/m/mod.lua"] = project.script("mod", 'add_abilities = { { "own", before = "fall" } }'),
      ["mods/m/scripts/abilities/own.lua"] = project.script(
        "ability",
        "update = function() error 'oh' end"
      ),
    }
    assert.equal("mods/m/scripts/abilities/own.lua:2: oh (own is suspended) [mod m]", fault)
  end)

  it("a shipped script fails on an event that it sent", function()
    local body = 'on_start = function(_, _, hero) hero:emit("struck", "hard") end'
    local fault = fault_with {
      ["mods/m/mod.lua"] = jump(body),
      ["scenes/main.lua"] = project.scene '"walker", add_abilities = { "knock_back" }',
    }
    assert.matches("^mods/m/mod.lua:3: .*the event that is sent here.*%[mod m%]$", fault)
  end)

  it("its state cannot be saved", function()
    local folder <close> = project.new { ["mods/m/mod.lua"] = jump "state = { mine = false }" }
    local world, hero = project.load(folder)
    hero:ability("jump").mine = print
    assert.matches("mods/m/mod.lua:3: .*%[mod m%]", select(2, pcall(world.snapshot, world)))
  end)

  for sentence, set in pairs {
    ["it sets a value out of range"] = "motor = { speed = -1 }",
    ["it sets what the scene does not have"] = '["scenes/main"] = { laps = 3 }',
  } do
    it(sentence, function()
      local text = project.script("mod", ("set = {\n%s }"):format(set))
      assert.matches(
        "^mods/m/mod.lua:3: .*%[mod m%]$",
        project.refusal { ["mods/m/mod.lua"] = text }
      )
    end)
  end
end)

describe("`gait check` names a mod that sets, for one character,", function()
  for sentence, case in pairs {
    ["an ability that it does not list"] = {
      '["abilities/hpo"] = { height = 1 }',
      "did you mean 'hop'",
    },
    ["what its renamed ability does not take"] = {
      '["abilities/hop"] = { height = -1 }',
      "'height'",
    },
  } do
    it(sentence, function()
      local set = ('set = { ["characters/hero"] = {\n%s } }'):format(case[1])
      local folder <close> = project.new {
        ["mods/m/mod.lua"] = project.script("mod", set),
        ["scenes/main.lua"] = project.scene 'abilities = { { "jump", name = "hop" } }',
      }
      local findings = check.paths { folder.path .. "/scenes/main.lua" }
      assert.equal(1, #findings)
      assert.matches("mods/m/mod.lua:3: .*" .. case[2] .. ".*%[mod m%]", check.format(findings[1]))
    end)
  end
end)

describe("a project's own mistake, under mods' wraps,", function()
  for sentence, body in pairs {
    ["in what it returns"] = "return 0 / 0, 0",
    ["that raises"] = "error 'oh'",
    ["that takes all memory"] = 'local s = "x" while true do s = s .. s end',
  } do
    it(sentence .. " stays the project's", function()
      local script = project.script("movement", ("input = function() %s end"):format(body))
      local fault = fault_with { ["scripts/movement/adventure.lua"] = script }
      assert.matches("^scripts/movement/adventure.lua:2: .*suspended%)$", fault)
    end)
  end
end)
