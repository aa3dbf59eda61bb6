local History = require "gait.tools.time.history"
local project = require "spec.mods.project"

--- Where state can be declared: the file, its text for a declaration, and the table that holds it.
local PLACES = {
  ["an ability"] = {
    "scripts/abilities/fall.lua",
    project.script("ability", "state = %s"),
    function(hero) return hero:ability "fall" end,
  },
  ["what abilities share"] = {
    "scripts/abilities/fall.lua",
    project.script("ability", "shared = %s"),
    function(hero) return hero.shared end,
  },
  ["a movement type"] = {
    "scripts/movement/adventure.lua",
    project.script("movement", "state = %s"),
    function(hero) return hero.movement end,
  },
  ["a view"] = {
    "scripts/views/adventure.lua",
    project.script("view", "state = %s"),
    function(hero) return (hero.camera or hero.world:camera { character = hero }).view end,
  },
  ["a scene"] = {
    "scenes/main.lua",
    project.script("scene", 'state = %s, setup = function(w) w:character { name = "hero" } end'),
    function(hero) return hero.world.scene end,
  },
  ["a mod's wrap"] = {
    "mods/m/mod.lua",
    project.script("mod", 'wrap = { ["abilities/jump"] = { state = %s } }'),
    function(hero) return hero:ability "jump" end,
  },
}

local OLD = [[{ lives = 3, coins = 0, target = false, home = gait.vec(1, 0, 0), props = { "a" },
  bag = { "sword" }, slots = { { ammo = 1 }, { ammo = 2 } }, purse = { gold = 0, tin = 1, lead = 1 } }]]
local NEW =
  [[{ lives = 5, coins = 9, target = "door", home = gait.vec(2, 0, 0), props = { "a", "b" },
  bag = { "axe", "bow" }, slots = { { ammo = 3 }, { ammo = 4 } }, purse = { gold = 5, tin = 2 } }]]

local function play(state)
  state.coins, state.bag[2], state.slots[1].ammo, state.purse.gold = 42, "key", 0, 7
end

local function assert_merged(state)
  assert.same(
    { 5, "door", 2, { "a", "b" } },
    { state.lives, state.target, state.home.x, state.props }
  )
  assert.same({ 42, { "sword", "key" } }, { state.coins, state.bag })
  assert.same({ { ammo = 0 }, { ammo = 4 } }, state.slots)
  assert.same({ gold = 7, tin = 2 }, state.purse)
end

for place, case in pairs(PLACES) do
  local file, text, state_of = table.unpack(case)

  describe("an edit to the defaults of the state of " .. place, function()
    it("reaches only what play has not changed, and still does after a rewind", function()
      local folder <close> = project.new { [file] = text:format(OLD) }
      local world, hero = project.load(folder)
      play(state_of(hero))
      local history = History.new(world)
      world:step()
      history:record()
      folder:write(file, text:format(NEW))
      assert(world:reload())
      assert_merged(state_of(hero))
      history:seek(history.first)
      assert_merged(state_of(hero))
    end)

    it("changes nothing while another file is broken", function()
      local folder <close> = project.new { [file] = text:format(OLD) }
      local world, hero = project.load(folder)
      state_of(hero)
      local scene = file == "scenes/main.lua" and text:format(NEW) or project.scene '"walker"'
      folder:write(file, text:format(NEW))
      folder:write("scenes/main.lua", (scene:gsub("end }", 'error "no" end }')))
      assert.is_false((world:reload()))
      assert.same({ 3, { "a" } }, { state_of(hero).lives, state_of(hero).props })
    end)
  end)
end
