-- Ground that bends: shapes for characters that follow it.
local terrain = {}

--- A strip of triangles. `edge(step, x)` gives the point that is x metres right of its middle.
local function ribbon(world, spot, steps, edge)
  local vertices, triangles = {}, {}
  for step = 0, steps do
    table.insert(vertices, edge(step, -spot.width / 2))
    table.insert(vertices, edge(step, spot.width / 2))
    local last = #vertices
    if step > 0 then
      table.insert(triangles, { last - 3, last - 2, last })
      table.insert(triangles, { last - 3, last, last - 1 })
    end
  end
  return world:mesh {
    position = spot.at,
    color = spot.color,
    vertices = vertices,
    triangles = triangles,
  }
end

--- A road along -Z through a list of { distance, height }.
---@param world gait.World
---@param spot { at: gait.VecLike?, width: number, profile: number[][], color: gait.VecLike? }
---@return gait.Body
function terrain.road(world, spot)
  return ribbon(world, spot, #spot.profile - 1, function(step, x)
    local point = spot.profile[step + 1]
    return { x, point[2], -point[1] }
  end)
end

--- A loop that is entered along -Z at `at`, and left `shift` metres to the right of there.
---@param world gait.World
---@param spot { at: gait.VecLike?, width: number, radius: number, shift: number, color: gait.VecLike? }
---@return gait.Body
function terrain.loop(world, spot)
  local steps = 64
  return ribbon(world, spot, steps, function(step, x)
    local angle = 2 * math.pi * step / steps
    local y, z = 1 - math.cos(angle), -math.sin(angle)
    return { x + spot.shift * step / steps, spot.radius * y, spot.radius * z }
  end)
end

return terrain
