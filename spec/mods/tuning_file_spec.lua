local project = require "spec.mods.project"
local shell = require "spec.shell"
local tuning = require "gait.tuning"

local HEADER = "-- Gait's tuning.\n"

--- The file's text after the walker's motor has been tuned, and the message if it was not saved.
local function saved(text, key, value)
  local folder <close> = project.new { [tuning.FILE] = text }
  local world, hero = project.load(folder)
  tuning.set(hero.motor, key, value)
  local path, message = tuning.save(world)
  assert.equal(not path, tuning.unsaved(world))
  if path then assert.equal(hero.motor[key], select(2, project.load(folder)).motor[key]) end
  return shell.read(folder.path .. "/" .. tuning.FILE), message
end

local BY_HAND = [==[
-- agreed with design: return { speed = 1 }
-- Gait's tuning.
local base, note = 3, "}, -- \" [[" --[=[ ]] } ]=]
local function twice(a, b) if b then return a, b end return 2 * a end

return {
	motor = { acceleration = twice(base) };

	['characters/walker'] = {
		motor = {
			damping   = 0x10, -- m/s²
			speed     = SPEED -- brisk
ADDED		},
	},
}
-- the end]==]

local function by_hand(speed, added)
  return (BY_HAND:gsub("%u%u+", { SPEED = speed, ADDED = added }))
end

describe("saving the tuning", function()
  for name, convert in pairs {
    ["LF"] = function(text) return text end,
    ["CRLF and a byte-order mark"] = function(text)
      return "\xEF\xBB\xBF" .. text:gsub("\n", "\r\n")
    end,
    ["CR"] = function(text) return (text:gsub("\n", "\r")) end,
  } do
    it("changes only the value that was tuned, in a file with " .. name, function()
      local text = convert(by_hand("2 * base", ""))
      assert.equal(text, (saved(text, "speed", 6)))
      assert.equal(convert(by_hand("7", "")), (saved(text, "speed", 7)))
      assert.equal(
        convert(by_hand("2 * base,", "\t\t\tmax_slope = 30,\n")),
        (saved(text, "max_slope", 30))
      )
      assert.equal(text:gsub("speed     = 2 %* base ", ""), (saved(text, "speed", nil)))
    end)
  end

  local WALKER = '["characters/walker"] = '
  for sentence, case in pairs {
    ["adds to a table on one line"] = {
      "return { motor = { damping = 2 * 3 } }",
      5,
      "return { motor = { damping = 2 * 3 }, " .. WALKER .. "{ motor = { speed = 5 } } }",
    },
    ["follows a table that is kept in a local"] = {
      "local m = { speed = 1 }\nlocal all = { " .. WALKER .. "{ motor = m } }\nreturn all",
      5,
      "local m = { speed = 5 }\nlocal all = { " .. WALKER .. "{ motor = m } }\nreturn all",
    },
    ["takes away the tables that a value leaves empty, but not their comments"] = {
      "return {\n  " .. WALKER .. "{ -- mine\n    motor = { speed = 1, speed = 2 },\n  },\n}",
      nil,
      "return {\n  -- mine\n}",
    },
  } do
    it(
      sentence,
      function() assert.equal(HEADER .. case[3], (saved(HEADER .. case[1], "speed", case[2]))) end
    )
  end

  it("leaves alone a file whose code decides the value, and says which to edit", function()
    for _, body in ipairs {
      "local all = {}\nall['characters/walker'] = { motor = { speed = 1 } }\nreturn all",
      "local m = { speed = 1 }\nreturn { motor = m, " .. WALKER .. "{ motor = m } }",
    } do
      local text, message = saved(HEADER .. body, "speed", 5)
      assert.equal(HEADER .. body, text)
      assert.matches("gait%-tuning.lua:%d: .*'speed' in motor", message)
    end
  end)

  it("loses nothing while an editor has the file away", function()
    local folder <close> = project.new { [tuning.FILE] = by_hand("1", "") }
    local world, hero = project.load(folder)
    tuning.set(hero.motor, "speed", 7)
    os.remove(folder.path .. "/" .. tuning.FILE)
    assert.equal(by_hand("7", ""), shell.read(tuning.save(world)))
  end)

  it("gives back the values after any series of changes, and keeps every comment", function()
    local folder <close> = project.new { [tuning.FILE] = by_hand("1", "") }
    local world, hero = project.load(folder)
    local other = world:character { abilities = { "jump" } }
    local targets = {
      { hero.motor, "speed" },
      { hero.motor, "damping" },
      { other.motor, "acceleration" },
      { hero:ability "jump", "height" },
      { other:ability "jump", "height" },
    }
    math.randomseed(1)
    for _ = 1, 60 do
      local target = targets[math.random(#targets)]
      tuning.set(target[1], target[2], math.random(2) == 1 and math.random() + 1 or nil)
      local values = tuning.values(world)
      local text = shell.read(assert(tuning.save(world)))
      assert.matches("agreed with design.*%-%- m/s².*%-%- brisk.*%-%- the end$", text)
      assert.same(values, tuning.values((project.load(folder))))
    end
  end)
end)
