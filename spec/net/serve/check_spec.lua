local Lan = require "spec.net.serve.lan"
local check = require "gait.check"
local project = require "spec.mods.project"

local PLAYER = '"walker", input_map = "default", add_abilities = { "own" }'

--- The findings for an ability whose `on_start` has this code, which starts on line 4.
local function findings(code, character, path)
  local folder <close> = project.new {
    ["scenes/main.lua"] = project.scene(
      character or PLAYER,
      'world:box { name = "lift", center = { 9, 0, 9 }, moving = true }'
    ),
    ["scripts/lib/clock.lua"] = [[return {
      stamp = function(self, character) self.at = character.world.tick end,
      harmless = function() end,
    }]],
    ["scripts/abilities/own.lua"] = ([[local gait, clock = require "gait", require "lib.clock"
      return gait.ability { action = "sprint", concurrent = true, state = { at = 0, times = {} },
      on_start = function(self, character)
      %s
      end }]]):format(code),
  }
  local lines = {}
  for index, finding in ipairs((check.paths { folder.path .. "/" .. (path or "scenes/main.lua") })) do
    lines[index] = check.format(finding):match "[^/]*:%d+:.*"
  end
  return table.concat(lines, "\n")
end

describe("the check of prediction", function()
  for _, case in ipairs {
    { "self.at = character.world.time + 1", "it keeps world.time .* keep character.time" },
    { "local w = character.world; local now = w.tick; self.times[1] = now", "it keeps world.tick" },
    { "self.at = character.world.scene.help and 1", "it uses world.scene" },
    { "self.at = character.world.player.speed", "it uses world.player" },
    { "self.at = #character.world:held_controls()", "it reads world:held_controls" },
    { 'character:on("landed", function() self.at = math.random() end)', "it adds an observer" },
    { "character.world.gravity = 3", "it sets world.gravity" },
    { "character.world:box { center = { 30, 0, 0 } }", "it calls world:box" },
    { 'character.world:find("lift").velocity = { 0, 1, 0 }', "it moves or removes 'lift'" },
    {
      "for _, other in ipairs(character.world:characters()) do other:teleport { 0, 1, 0 } end",
      "it moves or removes 'other'",
    },
  } do
    it("warns of " .. case[1], function()
      local start = "^own.lua:4: warning: own cannot be predicted [^:]*:?%a*: "
      assert.matches(start .. case[2] .. "[^\n]*$", findings(case[1]))
    end)
  end

  for _, code in ipairs {
    "self.at = character.time + math.random()",
    'self.at = 1 -- not character.world.time\nlocal _ = nil and "self.at = world.time"',
    "self.at = 1\nif character.world.time > 1 then self.at = 2 end",
    "self.at = character.world.gravity * character.world.dt",
    'self.at = character.world:find("lift").position.y',
    "character.world.hit_stop = 0 -- not predicted",
    "clock.harmless()",
  } do
    it("allows " .. code, function() assert.equal("", findings(code)) end)
  end

  it(
    "follows a call into a module",
    function()
      assert.matches(
        "^clock.lua:2: .* it keeps world.tick",
        findings "clock.stamp(self, character)"
      )
    end
  )

  it("is right that a script which reads the scene's state is corrected", function()
    local function corrections(value)
      local ability =
        'action = "jump", state = { at = 0 }, on_start = function(self, character) self.at = %s end'
      local folder <close> = Lan.project {
        ["scripts/characters/walker.lua"] = project.script("character", 'abilities = { "own" }'),
        ["scripts/abilities/own.lua"] = project.script("ability", ability:format(value)),
      }
      local lan <close> = Lan.serve(folder)
      local client = lan:join(folder, { lag = 100 })
      lan:step(60)
      client.world:feed("key:space", 1)
      lan:step(60)
      assert.is_true(client.world.player:ability("own").at > 0)
      return client:status().corrections
    end
    assert.equal(1, corrections "character.world.scene.updates")
    assert.equal(0, corrections "character.tick + math.random()")
  end)

  it("leaves alone a character that no player has, but not a script that is tried alone", function()
    local code, walker = "self.at = character.world.time", '"walker", add_abilities = { "own" }'
    assert.equal("", findings(code, walker))
    assert.matches("it keeps world.time", findings(code, walker, "scripts/abilities/own.lua"))
  end)
end)
