local core = require "gait.core"
local data = require "gait.base.data"
local shell = require "spec.shell"
local twins = require "spec.c_api.twins"
local worlds = require "gait.world"

local function set_of(text, pattern)
  local set = {}
  for word in text:gmatch(pattern) do
    set[word] = true
  end
  return set
end

local function exports_of(library)
  local path = ("%s/lib/lib%s.so"):format(shell.build, library)
  return set_of(shell.must { "nm", "-D", "--defined-only", path }, " T (gait_[%w_]+)")
end

local function text_of(pattern) return shell.must { "sh", "-c", "cat " .. pattern } end

describe("the C API", function()
  local exports, in_c

  setup(function()
    exports = exports_of "gait"
    in_c = set_of(shell.must { shell.build .. "/bin/api_report", "properties" }, "%S+")
    local def = shell.read("src/include/gait/world.h"):match "struct GaitWorldDef (%b{})"
    for member in def:gsub("/%*.-%*/", ""):gmatch "([%w_]+);" do
      in_c["options." .. member] = true
    end
  end)

  local function is_covered(kind, name)
    local twin = twins[kind][name]
    if type(twin) ~= "string" then
      return twin and twin.reason or in_c[kind .. "." .. (twin and twin.property or name)]
    end
    for function_name in twin:gmatch "%S+" do
      if not exports[function_name] then return false end
    end
    return true
  end

  local function members() return data.merge({ options = worlds.OPTIONS }, core.members) end

  local function missing()
    local names = {}
    for kind, of_kind in data.sorted(members()) do
      for name in data.sorted(of_kind) do
        if not is_covered(kind, name) then names[#names + 1] = kind .. "." .. name end
      end
    end
    return names
  end

  it(
    "has each member of Lua's world API, or a reason why not",
    function() assert.same({}, missing(), "add each to C, and to spec/c_api/twins.lua") end
  )

  it("is found wanting when Lua gains a member", function()
    finally(function() core.members.character.wave = nil end)
    core.members.character.wave = print
    assert.same({ "character.wave" }, missing())
  end)

  it("has no twin or reason listed for a member that has gone, or that is a property", function()
    for kind, of_kind in pairs(twins) do
      for name in pairs(of_kind) do
        assert(members()[kind][name] and not in_c[kind .. "." .. name], kind .. "." .. name)
      end
    end
  end)

  it("exports what its headers declare, from both libraries", function()
    local declared = set_of(text_of "src/include/gait/*.h", "\nGAIT_API[^(]-(gait_[%w_]+)%(")
    assert.same(declared, exports)
    -- These headers need Lua or Recast, and say so.
    local only_in_gait =
      text_of "src/include/gait/scene.h src/include/gait/navigation.h src/include/gait/steering.h"
    for name in pairs(set_of(only_in_gait, "\nGAIT_API[^(]-(gait_[%w_]+)%(")) do
      declared[name] = nil
    end
    assert.same(declared, exports_of "gait-motor")
  end)

  it("has a test that calls each function", function()
    local called = set_of(text_of "spec/c/api/*.c", "(gait_[%w_]+)%(")
    for name in pairs(exports) do
      assert(called[name], name .. " is not called in spec/c/api")
    end
  end)
end)
