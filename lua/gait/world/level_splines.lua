-- The spline of a level's node: from its loose edges, as a Blender curve has, or from its children.
local core = require "gait.core"
local data = require "gait.base.data"

local level_splines = {}

local function fail(format, ...) error(format:format(...), 0) end

--- Exporters repeat a vertex for each edge, so vertices are known by their place.
local function key_of(point) return string.pack("ddd", point.x + 0.0, point.y + 0.0, point.z + 0.0) end

--- Follows edges, each at most once, from a vertex to where they end or come back to it.
local function walk(neighbours, from, next_point)
  local points = { from }
  while next_point do
    local before, point = points[#points], next_point
    points[#points + 1] = point
    if point == from then break end
    local around = neighbours[key_of(point)]
    next_point = around[1] == before and around[2] or around[1] ~= before and around[1]
  end
  return points
end

--- It runs the way that the first edge does.
---@param ends gait.Vec[] two for each edge
local function join_edges(ends)
  local neighbours, count, first = {}, 0, nil
  for index, point in ipairs(ends) do
    local other, around = ends[index + index % 2 * 2 - 1], neighbours[key_of(point)] or {}
    if other ~= point and not data.index_of(around, other) then
      if around[2] then fail("its edges fork at %s, and a spline is one line", point) end
      neighbours[key_of(point)], around[#around + 1] = around, other
      count, first = count + 1, first or index
    end
  end
  if not first then return ends end
  local points = walk(neighbours, ends[first], ends[first + 1])
  if points[#points] ~= points[1] then
    local start = walk(neighbours, ends[first + 1], ends[first])
    points = walk(neighbours, start[#start], start[#start - 1])
  end
  if 2 * (#points - 1) < count then
    fail "its edges are in several pieces, and a spline is one line"
  end
  return points
end

--- So that "Point 2" comes before "Point 10", and "Empty" before "Empty.001".
local function sort_key(name)
  return (name:lower():gsub("0*(%d+)", function(digits) return string.pack(">s2", digits) end))
end

local function places_of(children)
  local by_key, points = {}, {}
  for _, child in ipairs(children) do
    local key = sort_key(child.name)
    if by_key[key] then
      fail("two of its points are called '%s', so they have no order", child.name)
    end
    by_key[key] = child
  end
  for _, child in data.sorted(by_key) do
    points[#points + 1] = child.position
  end
  return points
end

--- Gives each node that is marked as a spline its `children`, and its `edges` if it has any.
---@param model userdata
---@param joints { name: string, parent: integer }[]
---@param nodes table[]
function level_splines.gather(model, joints, nodes)
  local wanted = {}
  for number, node in ipairs(nodes) do
    local parent = wanted[joints[number].parent]
    if parent and node.role ~= "ignore" then
      table.insert(parent.children, { name = joints[number].name, position = node.place.position })
    end
    if node.marks and node.marks.role == "spline" and node.written_name == joints[number].name then
      wanted[number], node.children = node, {}
    end
  end
  for number, edges in next, next(wanted) and core.node_edges(model, wanted) or wanted do
    wanted[number].edges = edges
  end
end

--- Raises, with no place, if the node does not make one line.
---@param node table
---@param options { position: gait.Vec, scale: number }
---@return gait.Spline
function level_splines.make(node, options)
  local points = node.edges and join_edges(node.edges) or places_of(node.children)
  if #points < 2 then
    fail "a spline needs a curve with no bevel, exported with Loose Edges, or two or more children as its points"
  end
  for index, point in ipairs(points) do
    points[index] = options.position + point * options.scale
  end
  return core.spline(points, { closed = node.marks.closed, straight = node.marks.straight })
end

return level_splines
