local fails = require "spec.fails"
local spec = require "gait.spec"

describe("a character file", function()
  local function file(body) return ('return require("gait").character { %s }'):format(body) end

  local function names_of(character)
    local names = {}
    for place, ability in ipairs(character.abilities) do
      names[place] = ability.name
    end
    return table.concat(names, " ")
  end

  it("builds on another, and so on", function()
    local folder <close> = spec.folder {
      ["characters/guard.lua"] = file 'motor = { speed = 3, damping = 5 }, abilities = { "jump", "fall", "idle" }',
      ["characters/archer.lua"] = file '"guard", speed = 5, add_abilities = { { "aim", after = "fall" } }',
    }
    local archer = spec.character(
      { "archer", remove_abilities = "idle", add_abilities = { "die", { "jump", height = 2 } } },
      { scripts = { folder.path } }
    )
    assert.equal("die jump fall aim", names_of(archer))
    assert.same(
      { 5, 5, 2 },
      { archer.motor.speed, archer.motor.damping, archer:ability("jump").height }
    )
  end)

  it("may not build on itself", function()
    local folder <close> =
      spec.folder { ["characters/a.lua"] = file '"b"', ["characters/b.lua"] = file '"a"' }
    fails(function() spec.character({ "a" }, { scripts = { folder.path } }) end, "in a circle")
  end)

  it("takes effect in play when its list is reordered and saved", function()
    local folder <close> = spec.folder {
      ["characters/base.lua"] = file 'abilities = { "quick_stop", "speed_change", "jump" }',
      ["characters/hero.lua"] = file '"base"',
    }
    local hero, world = spec.character({ "hero" }, { scripts = { folder.path } })
    local function sprint_and_stop()
      spec.hold(hero, { forward = 1, sprint = true }, 1.5)
      spec.wait(hero, 0.1)
      return hero.animator.ability_int_data
    end
    assert.equal(1, sprint_and_stop())
    assert.same({ false, "blocked by quick_stop" }, { hero:start "jump" })
    folder:write("characters/base.lua", file 'abilities = { "jump", "speed_change", "quick_stop" }')
    assert.is_true(world:reload())
    assert.is_animating(hero, 7, 1)
    assert.is_true(hero:start "jump")
    assert.equal(9, sprint_and_stop())
  end)
end)
