-- Scripts' metatables. Lua is given a private copy of each, so that nothing which is added later can
-- make a table weak, and so that a metamethod is guarded whoever happens to set it off.
local core = require "gait.core"
local ordered = require "gait.authoring.sandbox.ordered"
local problem = require "gait.base.problem"

local metatables = {}

local EVENTS = {}
for name in
  ([[index newindex call len eq lt le concat unm add sub mul div mod pow idiv band bor bxor shl shr
  bnot tostring close]]):gmatch "%a+"
do
  EVENTS[#EVENTS + 1] = "__" .. name
end

local function weak() return setmetatable({}, { __mode = "k" }) end

local function refuse_collection(key, value)
  if value ~= nil and (key == "__gc" or key == "__mode") then
    problem.fail "scripts may not use __gc or weak tables, because garbage collection is not deterministic"
  end
end

--- The scripts' `getmetatable`, `setmetatable`, `rawset` and `pairs`.
---@param world gait.World
---@return table<string, function>
function metatables.new(world)
  local copies, originals, guarded = weak(), weak(), weak()

  local function guard(method)
    if type(method) ~= "function" then return method end
    guarded[method] = guarded[method]
      or function(...)
        if core.is_guarded() then return method(...) end
        return world:call(method, ...)
      end
    return guarded[method]
  end

  local function copy_of(metatable)
    local copy = copies[metatable] or {}
    copies[metatable], originals[copy] = copy, metatable
    for _, event in ipairs(EVENTS) do
      copy[event] = guard(rawget(metatable, event))
    end
    return copy
  end

  --- The metatable of a metatable that has none, by which its copy hears of new metamethods.
  local watcher = {
    __newindex = function(metatable, key, value)
      refuse_collection(key, value)
      rawset(metatable, key, value)
      if type(key) == "string" and string.find(key, "^__") then copy_of(metatable) end
    end,
  }

  local function check_own(t)
    local actual = debug.getmetatable(t)
    if type(t) ~= "table" then problem.fail("expected a table, not %s", core.show(t)) end
    if actual and actual ~= watcher and not originals[actual] then
      problem.fail "that table is read-only"
    end
    return actual
  end

  local library = {}

  function library.getmetatable(t)
    if type(t) ~= "table" then return nil end
    local actual = debug.getmetatable(t)
    local shown = originals[actual] or actual
    local instead = shown and rawget(shown, "__metatable")
    if instead ~= nil then return instead end
    return originals[actual]
  end

  function library.setmetatable(t, metatable)
    local before = originals[check_own(t)]
    if before and rawget(before, "__metatable") ~= nil then
      problem.fail "cannot change a protected metatable"
    end
    if metatable == nil then return setmetatable(t, nil) end
    if type(metatable) ~= "table" then
      problem.fail("a metatable must be a table or nil, not %s", core.show(metatable))
    end
    refuse_collection("__gc", rawget(metatable, "__gc"))
    refuse_collection("__mode", rawget(metatable, "__mode"))
    if not debug.getmetatable(metatable) then setmetatable(metatable, watcher) end
    return setmetatable(t, copy_of(metatable))
  end

  function library.rawset(t, key, value)
    check_own(t)
    return rawset(t, key, value)
  end

  function library.pairs(t)
    local original = originals[debug.getmetatable(t)]
    return (original and rawget(original, "__pairs") or ordered.pairs)(t)
  end

  return library
end

return metatables
