local gait = require "gait"
local patterns = require "gait.authoring.sandbox.patterns"
local snippets = require "spec.mods.snippets"

local ability, fault_of, run = snippets.ability, snippets.fault_of, snippets.run

local function result_of(code, files)
  local out, fault = run(code, files)
  assert.is_nil(fault)
  return out
end

describe("a script's libraries", function()
  it(
    "repeat an empty string at once",
    function()
      assert.equal("", result_of 'self.out = (""):rep("1e18") .. string.rep("", 1 << 62, "")')
    end
  )

  it("refuse a search or a replacement that would take too long", function()
    local text = '("a"):rep(1e3):rep(1e3)'
    assert.matches("too long to search", fault_of(text .. ':find(("a"):rep(1e5) .. "b", 1, true)'))
    assert.matches("at most 16 MB", fault_of(text .. ':gsub("", ("%0"):rep(1e5))'))
  end)

  it("give Lua's own results on long strings and lists", function()
    local code = [[
      local text, list = ("key = value; "):rep(2000), {}
      for key, value in text:gmatch "(%w+)%s*=%s*(.-);" do list[#list + 1] = key .. value end
      for index = #list + 1, 20000 do list[index] = index end
      table.insert(list, 1, "first")
      table.move(list, 1, 20000, 2)
      table.remove(list, 1)
      self.out = table.concat(list, ",") .. text:gsub("(%w+) = (%w+)", { key = 1 })
        .. select("#", table.unpack(list)) .. ("%5.1f %s %%p"):format(2, "x")]]
    local self = {}
    load("local self = ... " .. code)(self)
    assert.equal(self.out, result_of(code))
  end)

  it("name the script's line for a bad argument", function()
    assert.matches("^[^\n]*probe.lua:3: bad argument", fault_of "table.insert({}, 5, 1)")
    assert.matches("^[^\n]*probe.lua:3: malformed pattern", fault_of 'string.match("a", "[")')
  end)

  it("rehearse a pattern to the same end as Lua's matcher", function()
    local pieces = {}
    for piece in
      ("a b . %a [ab] [^a] []a] [%]] ( ) () * + - ? $ ^ %1 %2 %bab %f[a] %f[^a] % ["):gmatch "%S+"
    do
      pieces[#pieces + 1] = piece
    end
    local function drawn(list, most)
      local text = ""
      for _ = 1, math.random(0, most) do
        text = text .. list[math.random(#list)]
      end
      return text
    end
    math.randomseed(7)
    local compared = 0
    for _ = 1, 20000 do
      local subject, pattern = drawn({ "a", "a", "b", "]", "$", "^" }, 8), drawn(pieces, 7)
      local anchored = pattern:sub(1, 1) == "^"
      local ends = select(2, patterns.dry_run(subject, pattern, anchored, 1, 1))
      local count = patterns.dry_run(subject, pattern, anchored, 1, math.huge)
      local fine, _, expected = pcall(string.gsub, subject, pattern, "")
      local finds, _, last = pcall(string.find, subject, pattern)
      if fine and finds and pattern:find "[-^$*+?.([%%]" then
        compared = compared + 1
        if count ~= expected or ends ~= (last and last + 1) then
          error(subject .. " " .. pattern)
        end
      end
    end
    assert.is_true(compared > 10000)
  end)

  it("show no address", function()
    local out = result_of [[
      self.out = tostring {} .. ("%s %10s"):format(print, self) .. tostring(character.animator)
        .. select(2, pcall(function() return character[{}] end))]]
    assert.matches("^tablefunction +tabletable.*unknown character field 'table'", out)
    assert.matches("addresses differ", fault_of 'string.format("%-5p", "a")')
  end)

  it("cannot be changed, by any route", function()
    for _, code in ipairs {
      "string.rep = 1",
      'rawset(table, "insert", 1)',
      "setmetatable(math, {})",
      "gait.yaw.wrap = 1",
      'rawset(_ENV, "pairs", 1)',
      'rawset(self, "list", 1)',
      'table.insert(self.blocks, "other")',
    } do
      assert.matches("read%-only", fault_of(code))
    end
    assert.is_true(result_of 'self.out = getmetatable "" == nil and getmetatable(character) == nil')
  end)

  it("have no way to files or native code", function()
    for name in
      ("io os debug load loadfile dofile package collectgarbage coroutine _G"):gmatch "%S+"
    do
      assert.matches("scripts cannot use '" .. name, fault_of("local _ = " .. name))
    end
    for _, name in ipairs { "gait.core", "io", "../secret", "/secret", "..secret", "a\\0" } do
      local fault = fault_of(('require "%s"'):format(name), { ["secret.lua"] = "return 1" })
      assert.matches("there is no script", fault)
    end
  end)
end)

describe("a script's metatables", function()
  it("work as in Lua, with metamethods that are added later too", function()
    local out = result_of [[
      local Base, Derived = {}, {}
      local object = setmetatable({ n = 2 }, Derived)
      Base.__index, Derived.__index = Base, Derived
      function Derived.__add(a, b) return a.n + b end
      setmetatable(Derived, Base)
      function Base:twice() return self.n * 2 end
      self.out = getmetatable(object) == Derived and not getmetatable(Base) and object + object:twice()]]
    assert.equal(6, out)
  end)

  it("never have __gc or __mode, however late it is added", function()
    assert.matches("weak tables", fault_of "setmetatable({}, { __gc = false })")
    assert.matches("weak tables", fault_of 'local m = {} setmetatable({}, m) m.__mode = "v"')
    local out = result_of(
      ([[local m = {} self.out = setmetatable({ {} }, m)
      rawset(m, "__mode", "v") rawset(m, "__gc", %s) setmetatable({}, {})]]):format(
        snippets.FOR_EVER
      )
    )
    collectgarbage()
    assert.is_table(out[1])
    assert.is_nil(getmetatable(out).__gc)
  end)

  it("cannot pass a table off as a script's self", function()
    local code = 'gait.after(setmetatable({}, { __metatable = getmetatable(self) }), 1, "x")'
    assert.matches("a timer belongs to a script", fault_of(code))
  end)
end)

describe("one script", function()
  it("cannot change the module or the definition that another has", function()
    local _, fault, hero = run(
      [[require("lib.shared").inner.speed = 99
        require("abilities.other").params.list[1] = 99]],
      {
        ["scripts/lib/shared.lua"] = "return { inner = { speed = 4 } }",
        ["scripts/abilities/other.lua"] = ability 'self.out = require("lib.shared").inner.speed',
      }
    )
    assert.is_nil(fault)
    assert.equal(4, hero:ability("other").out)
    assert.same({ 1, 2 }, hero:ability("other").list)
  end)

  it("cannot change a parameter's default, or what a list gave, through its value", function()
    local _, _, hero = run 'character:ability("other").list[1] = 99'
    assert.same({ 1, 2 }, hero.world:character({ abilities = { "other" } }):ability("other").list)

    local file = gait.character { abilities = { { "other", list = { 5 } } } }
    local first, second = hero.world:character { file }, hero.world:character { file }
    first:ability("other").list[1] = 99
    assert.same({ 5 }, second:ability("other").list)
  end)
end)
