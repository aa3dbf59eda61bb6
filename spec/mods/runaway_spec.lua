local gait = require "gait"
local project = require "spec.mods.project"
local snippets = require "spec.mods.snippets"
local spec = require "gait.spec"

local ability, project_with, run = snippets.ability, snippets.project_with, snippets.run
local fault_of, FOR_EVER = snippets.fault_of, snippets.FOR_EVER

local HUGE_LENGTH = "setmetatable({}, { __len = function() return 1 << 60 end })"

--- Those that need the guard's timer take half a second each.
local RUNAWAYS = {
  ["loops, catching the stop"] = "while true do pcall(" .. FOR_EVER .. ") end",
  ["loops in an error handler and while closing"] = ([[
    local _ <close> = setmetatable({}, { __close = %s }) xpcall(error, %s)]]):format(
    FOR_EVER,
    FOR_EVER
  ),
  ["raises an error that loops when it is shown"] = ("error(setmetatable({}, { __tostring = %s }))"):format(
    FOR_EVER
  ),
  ["backtracks in a pattern"] = '("a"):rep(200):find(("a*"):rep(30) .. "b")',
  ["backtracks in gsub, over a number"] = 'string.gsub(1 << 62, (".-"):rep(90) .. "b", "")',
  ["backtracks in gmatch"] = 'for _ in ("("):rep(1e6):gmatch "%b()" do end',
  ["moves a huge range"] = "table.move({}, 1, 1 << 60, 2)",
  ["inserts into a list that lies about its length"] = "table.insert(" .. HUGE_LENGTH .. ", 1, 1)",
  ["removes from a list that lies about its length"] = "table.remove(" .. HUGE_LENGTH .. ", 1)",
  ["joins a huge range"] = 'table.concat(setmetatable({}, { __index = type }), "", 1, 1 << 60)',
  ["unpacks through a long chain of metatables"] = [[
    local t = {} for _ = 1, 1900 do t = setmetatable({}, { __index = t }) end table.unpack(t, 1, 9e5)]],
  ["recurses"] = "local function down() return 1 + down() end down()",
  ["loops at the bottom of a deep stack, and while closing each frame"] = ([[
    local closer = setmetatable({}, { __close = %s })
    local function down(n) local _ <close> = closer return n > 0 and 1 + down(n - 1) or (%s)() end
    down(100000)]]):format(FOR_EVER, FOR_EVER),
  ["recurses through a metamethod, catching the error"] = [[
    local t = setmetatable({}, { __index = function(t, k) return t[k] + 1 end }) pcall(function() return t.x end)]],
  ["goes on calling what loops"] = 'while true do pcall(require, "lib.loop") end',
  ["doubles a string"] = 'local s = "x" while true do s = s .. s end',
  ["repeats a string, catching the error"] = 'pcall(string.rep, "x", 1e9)',
  ["fills its state"] = 'while true do self.kept[#self.kept + 1] = ("x"):rep(100):rep(1e4) end',
}

local HEAP = '%s[#%s + 1] = ("x"):rep(1e3):rep(6e3)'
local HOARDERS = {
  ["a local of its file"] = HEAP:format("hoard", "hoard"),
  ["an observer"] = [[if not self.out then local own = {} self.out = true
    character:on("x", function() ]] .. HEAP:format("own", "own") .. " end) end character:emit 'x'",
}

describe("a script that runs away", function()
  -- Lua drops a finaliser that falls due while a script has used up the stack or the memory.
  before_each(function()
    collectgarbage()
    collectgarbage()
  end)

  for sentence, code in pairs(RUNAWAYS) do
    it("is stopped and named when it " .. sentence .. ", and resumes on a good save", function()
      local folder <close> = project_with(code)
      local world, hero, faults = project.load(folder)
      local twin = world:character { abilities = { "probe" }, position = { 5, 0, 0 } }
      world:step(5)
      assert.equal(1, #faults)
      assert.matches("%.lua:%d: [^\n]*%(probe is suspended%)", faults[1])
      assert.matches("suspended", twin:why "probe")
      assert.is_true(hero:ability("other").kept[1] >= 4)
      assert.is_true(#world:snapshot() < 1e6)

      folder:write("scripts/abilities/probe.lua", ability "self.out = true")
      assert.is_true(world:reload())
      world:step(2)
      assert.is_true(hero:ability("probe").out and twin:ability("probe").out)
    end)
  end

  for place, hoarder in pairs(HOARDERS) do
    it(
      "is the one stopped when it heaps up memory in " .. place .. ", whoever asks last",
      function()
        local folder <close> = project_with ""
        folder:write("scripts/abilities/probe.lua", "local hoard = {} " .. ability(hoarder))
        folder:write(
          "scripts/abilities/other.lua",
          "local big = {} "
            .. ability [[big[character.world.tick % 5] = ("y"):rep(1e3):rep(9e3)
          self.out = (self.out or 0) + 1]]
        )
        local world, hero, faults = project.load(folder)
        world:step(150)
        assert.equal(1, #faults)
        assert.matches("probe.lua:%d: the %a+ used too much memory", faults[1])
        assert.equal(150, hero:ability("other").out)
      end
    )
  end

  it("is stopped in a metamethod that Gait sets off between callbacks", function()
    local message = project.refusal {
      ["scripts/characters/walker.lua"] = project.script(
        "character",
        ("motor = setmetatable({}, { __index = %s })"):format(FOR_EVER)
      ),
    }
    assert.matches("walker.lua:2: the script ran for too long", message)
    local folder <close> =
      project_with(("self.out = setmetatable({}, { __len = %s })"):format(FOR_EVER))
    local world, hero = project.load(folder)
    world:step(2)
    assert.error_matches(function() return #hero:ability("probe").out end, "ran for too long")
  end)

  it("leaves behind nothing that its last call added", function()
    local _, fault, hero = run [[
      local world = character.world
      while true do world:box {} world:character {} world:label { text = "x" } character:remove() end]]
    assert.matches("ran for too long", fault)
    local world = hero.world
    assert.same({ 1, 1, 0 }, { #world:bodies(), #world:characters(), #world:labels() })
  end)

  it(
    "is stopped once, however many observers or inline scripts it makes from the same lines",
    function()
      for _, code in ipairs {
        'character:on("x", function() self.kept[#self.kept + 1] = 1 while true do end end) character:emit "x"',
        [[character.world:character { abilities = { gait.ability { name = "spin",
        update = function() self.kept[#self.kept + 1] = 1 while true do end end } } }]],
      } do
        local _, fault, hero = run("for _ = 1, 3 do " .. code .. " end")
        hero.world:step(3)
        assert.matches("ran for too long", fault)
        assert.same({ 1 }, hero:ability("probe").kept)
      end
    end
  )

  it("is stopped as it loads", function()
    local message = project.refusal { ["mods/m/mod.lua"] = "\nwhile true do end" }
    assert.matches("^mods/m/mod.lua:2: the script ran for too long", message)
  end)

  it("cannot make Gait walk a small table that unfolds into a vast one", function()
    local unfolding = "local t = {} for _ = 1, 30 do t = { t, t } end "
    assert.matches("a million items", fault_of(unfolding .. "character.world:box { surface = t }"))
  end)
end)

describe("a scene's setup that takes a second", function()
  local print_of_lua = print

  --- Each time that the scene prints, 50 ms of the processor's time go by.
  setup(function()
    _G.print = function()
      local start = os.clock()
      repeat
      until os.clock() > start + 0.05
    end
  end)
  teardown(function() _G.print = print_of_lua end)

  local function scene(body)
    return project.scene("yaw = 0", ("for step = 1, 20 do %s print() end"):format(body))
  end

  it("goes on while it makes new things, or moves them, and likewise on a reload", function()
    local text = scene "world:box({}).position = { step, 9, 0 }"
    local folder <close> = project.new { ["scenes/main.lua"] = text }
    local world = project.load(folder)
    folder:write("scenes/main.lua", text .. "-- saved again")
    assert(world:reload())
    assert.equal(21, #world:bodies())
  end)

  it("is stopped if it makes the same things in the same places", function()
    local message =
      project.refusal { ["scenes/main.lua"] = scene "world:box {} world:character {}" }
    assert.matches("the script ran for too long", message)
  end)
end)

describe("the guard", function()
  it("does not blame a script for the time that the program's garbage takes to collect", function()
    local was_finalized = false
    local function take_long()
      local finish = os.clock() + 0.7
      repeat
      until os.clock() > finish
      was_finalized = true
    end
    local tidy = gait.ability {
      name = "tidy",
      update = function()
        setmetatable({}, { __gc = take_long })
        collectgarbage()
      end,
    }
    local hero = spec.character { abilities = { tidy } }
    hero.world:step()
    assert.is_true(was_finalized and hero:active "tidy")
  end)

  it("puts back the caller's hook, allocator and string methods on every exit", function()
    local methods, hook = getmetatable("").__index, function() end
    local function assert_restored()
      assert.same({ hook, "", 1e6 }, { debug.gethook() })
      assert.equal(methods, getmetatable("").__index)
    end
    local folder <close> = spec.folder {
      ["abilities/fine.lua"] = ability "",
      ["abilities/fails.lua"] = ability "error 'no'",
      ["abilities/loops.lua"] = ability "while true do end",
      ["abilities/grows.lua"] = ability 'local _ = ("x"):rep(1e9)',
      ["abilities/broken.lua"] = "error 'no'",
    }
    finally(debug.sethook)
    debug.sethook(hook, "", 1e6)
    for _, name in ipairs { "fine", "fails", "loops", "grows", "broken" } do
      local fine = pcall(function()
        local world = gait.world { scripts = folder.path }
        world:character { abilities = { name } }
        world:step(2)
      end)
      assert.equal(name == "fine", fine)
      assert_restored()
    end
    assert.equal(1e8, #("x"):rep(1e4):rep(1e4))
  end)
end)
