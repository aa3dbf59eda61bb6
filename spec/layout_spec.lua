local data = require "gait.base.data"
local files = require "gait.base.files"
local lfs = require "lfs"

-- A graph maps each node to those that it uses, and each of those to a file that says so.
local function link(graph, from, to, path)
  if from == to then return end
  graph[from] = graph[from] or {}
  graph[from][to] = graph[from][to] or path
end

--- The steps of the first cycle, one to a line, or nil.
local function cycle_in(graph)
  local trail, places, finished = {}, {}, {}
  local function visit(node)
    if finished[node] then return nil end
    if places[node] then return table.concat(trail, "\n", places[node]) end
    local place = #trail + 1
    places[node] = place
    for used, path in data.sorted(graph[node] or {}) do
      trail[place] = ("%s -> %s (in %s)"):format(node, used, path)
      local cycle = visit(used)
      if cycle then return cycle end
    end
    trail[place], finished[node] = nil, true
  end
  for node in data.sorted(graph) do
    local cycle = visit(node)
    if cycle then return cycle end
  end
end

local function sources_under(folder, endings, sources)
  sources = sources or {}
  for name in lfs.dir(folder) do
    local path = folder .. "/" .. name
    if endings[name:match "%.(%w+)$"] then
      sources[path] = assert(files.read_source(path))
    elseif not name:find "^%." and files.is_folder(path) then
      sources_under(path, endings, sources)
    end
  end
  return sources
end

local C = {
  root = "src",
  endings = { c = true, cpp = true, h = true },
  use = '#include "(.-)"',
  paths_of = function(header) return { "src/" .. header, "src/include/" .. header } end,
  folder_of = files.folder_of,
}

local LUA = {
  root = "lua/gait",
  endings = { lua = true },
  use = 'require[ (]"(.-)"',
  paths_of = function(module)
    local stem = "lua/" .. module:gsub("%.", "/")
    return { stem .. ".lua", stem .. "/init.lua" }
  end,
  -- The public modules at the top have nothing in common but their place, so each stands alone.
  folder_of = function(path) return path:find "^lua/gait/[^/]*$" and path or files.folder_of(path) end,
}

--- A source and the header of the same name are one unit.
local function unit_of(path) return path:match "^(.*)%." end

local function graph_of(language, sources, node_of)
  local graph = {}
  for path, text in data.sorted(sources) do
    for name in text:gmatch(language.use) do
      for _, used in ipairs(language.paths_of(name)) do
        if sources[used] then link(graph, node_of(path), node_of(used), path) end
      end
    end
  end
  return graph
end

describe("the source", function()
  for name, language in data.sorted { C = C, Lua = LUA } do
    for nodes, node_of in data.sorted { files = unit_of, folders = language.folder_of } do
      it(("has no cycle between %s %s"):format(name, nodes), function()
        local graph = graph_of(language, sources_under(language.root, language.endings), node_of)
        assert.is_not_nil(next(graph))
        local cycle = cycle_in(graph)
        assert(not cycle, ("these use each other in a circle:\n%s"):format(cycle))
      end)
    end
  end
end)

describe("a cycle", function()
  it("is named step by step, where it passes through a source and its header", function()
    local sources = {
      ["src/a/first.c"] = '#include "a/low.h"',
      ["src/a/high.h"] = '#include "a/low.h"',
      ["src/a/low.c"] = '#include "a/low.h"\n#include "a/high.h"',
      ["src/a/low.h"] = "",
    }
    assert.equal(
      "src/a/low -> src/a/high (in src/a/low.c)\nsrc/a/high -> src/a/low (in src/a/high.h)",
      cycle_in(graph_of(C, sources, unit_of))
    )
  end)

  it("is found between folders whose files form none", function()
    local sources = {
      ["lua/gait/a/high.lua"] = 'require "gait.b"',
      ["lua/gait/a/low.lua"] = "",
      ["lua/gait/b/init.lua"] = 'require("gait.a.low").run()',
    }
    assert.is_nil(cycle_in(graph_of(LUA, sources, unit_of)))
    assert.matches(
      "lua/gait/b -> lua/gait/a",
      cycle_in(graph_of(LUA, sources, LUA.folder_of)),
      1,
      true
    )
  end)
end)
