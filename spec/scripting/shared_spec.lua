local fails = require "spec.fails"
local gait = require "gait"
local spec = require "gait.spec"

local KNIGHT = [[return require("gait").character {
  abilities = { "jump" },
  shared = {
    health = { 100, min = 0, max = 100 },
    team = { "red", choices = { "red", "blue" } },
    foe = { false, type = "character" },
    home = { { 0, 0, 0 }, type = "vec" },
  },
}]]

describe("the shared fields of a character file", function()
  local folder, world, knight

  before_each(function()
    folder = spec.folder { ["characters/knight.lua"] = KNIGHT }
    world = spec.world { scripts = { folder.path } }
    knight = spec.character({ "knight" }, world)
  end)
  after_each(function() folder.remove() end)

  it("start at their defaults, beside those of its abilities, for each character apart", function()
    local other = world:character { "knight", position = { 3, 0, 0 } }
    knight.shared.health, knight.shared.home, knight.shared.foe = 40, { 1, 2, 3 }, other
    local seen = {}
    for name, value in pairs(knight.shared) do
      seen[name] = value
    end
    assert.same(
      { health = 40, team = "red", foe = other, home = gait.vec(1, 2, 3), jumped = false },
      seen
    )
    assert.equal(100, other.shared.health)
    spec.hold(knight, { jump = true }, 0.1)
    assert.is_true(knight.shared.jumped)
    knight.shared.health = nil
    assert.equal(100, knight.shared.health)
  end)

  it("refuse a wrong value or name, at the line that gives it", function()
    local shared = knight.shared
    fails(function() shared.health = -1 end, "shared_spec.lua:%d+: 'health' in shared must be")
    fails(function() shared.team = "green" end, "'team' in shared must be")
    fails(function() shared.helth = 1 end, "unknown field 'helth' in shared; did you mean 'health'")
    assert.equal(100, shared.health)
  end)

  it("are inherited, and a plain value changes only the default", function()
    local squire = world:character { "knight", shared = { health = 50, gold = 3 } }
    assert.same({ 50, "red", 3 }, { squire.shared.health, squire.shared.team, squire.shared.gold })
    fails(function() squire.shared.health = 101 end, "must be")
    fails(
      function() world:character { "knight", shared = { health = 101 } } end,
      "'health' in shared"
    )
  end)

  it("are in snapshots, for this world and another", function()
    local shared = knight.shared
    shared.health = 40
    local whole, alone = world:snapshot(), knight:snapshot()
    shared.health = 10
    knight:restore(alone)
    assert.equal(40, shared.health)
    local twin = gait.world { scripts = { folder.path } }
    twin:restore(whole)
    assert.equal(40, twin:characters()[1].shared.health)
  end)

  it("keep what play has changed across a reload, and follow the file otherwise", function()
    knight.shared.health = 40
    folder:write(
      "characters/knight.lua",
      (KNIGHT:gsub("100", "200"):gsub('{ "red", c', '{ "blue", c'))
    )
    assert(world:reload())
    assert.same({ 40, "blue" }, { knight.shared.health, knight.shared.team })
    knight.shared.health = 150
  end)

  it("are checked where they are declared", function()
    folder:write("characters/bad.lua", (KNIGHT:gsub("{ 100,", "{ 300,")))
    fails(function() world:character { "bad" } end, "bad.lua:4: 'health' in shared must be")
  end)
end)
