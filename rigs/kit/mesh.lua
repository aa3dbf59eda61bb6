-- Skinned bodies, made of tubes drawn through rings.
local curve = require "rigs.kit.curve"
local skeleton = require "rigs.kit.skeleton"
local vec = require "rigs.kit.vec"

---@class rigs.Ring
---@field [1] number x of the centre
---@field [2] number y
---@field [3] number z
---@field [4] number radius along X
---@field [5] number the other radius
---@field [6] string the joint that carries it
---@field [7] string? a second joint
---@field [8] number? the second joint's fraction, by default half
---@field color string? from this ring on

---@class rigs.Tube
---@field [integer] rigs.Ring
---@field sides integer
---@field square number? 0 gives ellipses, 1 rectangles
---@field axis rigs.Vec? what the rings face along, if not the tube itself

---@class rigs.Vertex
---@field position rigs.Vec
---@field normal rigs.Vec
---@field joints integer[] two
---@field fraction number of the second

---@alias rigs.Mesh table<string, rigs.Vertex[]> the corners of the triangles of each colour

local mesh = {}

local function center_of(ring) return vec(ring[1], ring[2], ring[3]) end

local function ring_points(tube, i)
  local ring, points = tube[i], {}
  local along = tube.axis or center_of(tube[i + 1] or ring) - center_of(tube[i - 1] or ring)
  local across = vec(0, along.z, -along.y):unit()
  for k = 1, tube.sides do
    local cos, sin = curve.wave(k / tube.sides), curve.wave(k / tube.sides - 0.25)
    local swell = curve.mix(1, 1 / math.max(math.abs(cos), math.abs(sin)), tube.square or 0)
    points[k] = center_of(ring) + (vec(ring[4] * cos, 0, 0) + across * (ring[5] * sin)) * swell
  end
  return points
end

local function add_tube(triangles, joints, tube, suffix, sign)
  local function vertex(point, ring)
    local function index(name) return (joints[name .. suffix] or joints[name]).index end
    return {
      position = point:on_side(sign),
      normal = vec(0, 0, 0),
      joints = { index(ring[6]), ring[7] and index(ring[7]) or 0 },
      fraction = ring[7] and (ring[8] or 0.5) or 0,
    }
  end

  local color
  local function triangle(a, b, c)
    if sign < 0 then
      b, c = c, b
    end
    local normal = (b.position - a.position):cross(c.position - a.position)
    triangles[color] = triangles[color] or {}
    for _, corner in ipairs { a, b, c } do
      corner.normal = corner.normal + normal
      table.insert(triangles[color], corner)
    end
  end

  local function cap(ring, loop, step)
    local center = vertex(center_of(ring), ring)
    for k = 1, #loop do
      triangle(center, loop[k], loop[(k - 1 + step) % #loop + 1])
    end
  end

  local previous
  for i, ring in ipairs(tube) do
    local loop = {}
    for k, point in ipairs(ring_points(tube, i)) do
      loop[k] = vertex(point, ring)
    end
    for k = 1, previous and #loop or 0 do
      local after = k % #loop + 1
      triangle(previous[k], previous[after], loop[after])
      triangle(previous[k], loop[after], loop[k])
    end
    color, previous = ring.color or color, loop
    if i == 1 or i == #tube then cap(ring, loop, i == 1 and -1 or 1) end
  end
end

---A tube that starts off the centre line is made on both sides, each on that side's joints.
---@param joints rigs.Skeleton
---@param tubes rigs.Tube[]
---@return rigs.Mesh
function mesh.new(joints, tubes)
  local triangles = {}
  for _, tube in ipairs(tubes) do
    for i = 1, tube[1][1] == 0 and 1 or 2 do
      add_tube(triangles, joints, tube, table.unpack(skeleton.SIDES[i]))
    end
  end
  return triangles
end

---A small egg, such as an eye.
---@param center rigs.Vec
---@param radii rigs.Vec
---@param joint string
---@param color string
---@return rigs.Tube
function mesh.bead(center, radii, joint, color)
  local tube = { sides = 6 }
  for i, ring in ipairs { { -1, 0.45 }, { 0, 1 }, { 1, 0.45 } } do
    local y, girth = center.y + radii.y * ring[1], ring[2]
    tube[i] = { center.x, y, center.z, radii.x * girth, radii.z * girth, joint, color = color }
  end
  return tube
end

return mesh
