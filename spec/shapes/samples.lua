-- Shapes and height maps for specs.
local samples = {}

--- The corners of a box about the origin.
function samples.corners(x, y, z)
  local points = {}
  for corner = 0, 7 do
    points[corner + 1] =
      { ((corner & 1) - 0.5) * x, ((corner >> 1 & 1) - 0.5) * y, ((corner >> 2) - 0.5) * z }
  end
  return points
end

--- Row after row of `height_at(column, row)`, which count from 0.
function samples.heights(columns, rows, height_at)
  local heights = {}
  for index = 0, columns * rows - 1 do
    heights[index + 1] = height_at(index % columns, index // columns)
  end
  return heights
end

--- Keys for a body of each shape that reaches 1 m from the origin, upward and to each side.
function samples.unit(shape)
  return ({
    box = { size = { 2, 2, 2 } },
    sphere = { radius = 1 },
    capsule = { radius = 1, height = 2 },
    cylinder = { radius = 1, height = 2 },
    hull = { points = samples.corners(2, 2, 2) },
    heightfield = { heights = { 1, 1, 1, 1 }, columns = 2, spacing = 2, position = { -1, 0, -1 } },
  })[shape]
end

local function crc(bytes)
  local sum = 0xffffffff
  for index = 1, #bytes do
    sum = sum ~ bytes:byte(index)
    for _ = 1, 8 do
      sum = sum >> 1 ~ 0xedb88320 * (sum & 1)
    end
  end
  return sum ~ 0xffffffff
end

local function chunk(name, bytes)
  return (">I4"):pack(#bytes) .. name .. bytes .. (">I4"):pack(crc(name .. bytes))
end

--- A zlib stream of one block that is not compressed.
local function stored(bytes)
  local low, high = 1, 0
  for index = 1, #bytes do
    low = (low + bytes:byte(index)) % 65521
    high = (high + low) % 65521
  end
  return "\x78\x01\x01"
    .. ("<I2I2"):pack(#bytes, ~#bytes & 0xffff)
    .. bytes
    .. (">I2I2"):pack(high, low)
end

local COLOR_TYPES = { 0, 4, 2, 6 } -- by the number of channels

--- A small PNG of rows of numbers. The options are `bits` (16), `channels` (1), and a `width` to claim.
function samples.png(rows, options)
  options = options or {}
  local bits, channels, lines = options.bits or 16, options.channels or 1, {}
  for index, row in ipairs(rows) do
    lines[index] = "\0" .. (">I" .. bits // 8):rep(#row):pack(table.unpack(row))
  end
  local width = options.width or #rows[1] // channels
  return "\x89PNG\r\n\x1a\n"
    .. chunk("IHDR", (">I4I4BBBBB"):pack(width, #rows, bits, COLOR_TYPES[channels], 0, 0, 0))
    .. chunk("IDAT", stored(table.concat(lines)))
    .. chunk("IEND", "")
end

--- The height of the highest surface over a point, or nil.
function samples.top(world, x, z, options)
  local hit = world:raycast({ x, 100, z }, { 0, -1, 0 }, 200, options)
  return hit and hit.point.y
end

return samples
