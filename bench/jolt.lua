-- Jolt's character controller behind the part of Gait's API that the benchmarks use.
local Triangles = require "bench.triangles"
local driver = require "jolt_driver"

local jolt = { engine = driver.engine }

local Character = {}
Character.__index = Character

--- Sets the velocity that it wants, in m/s.
function Character:walk(x, z) driver.walk(self.world, self.number, x, 0, z) end

function Character:impulse(x, y, z) driver.impulse(self.world, self.number, x, y, z) end

function Character:set_velocity(x, y, z) driver.set_velocity(self.world, self.number, x, y, z) end

---@param position bench.Vector
function Character:teleport(position)
  driver.teleport(self.world, self.number, table.unpack(position))
end

--- Returns the feet's x, y and z, whether it is grounded, and the velocity's x, y and z.
function Character:state() return driver.state(self.world, self.number) end

local World = {}
World.__index = World

--- `refined` goes beyond the sample: exact gravity, ceilings that end a rise, and enhanced
--- removal of internal edges.
---@param options { tick_rate: number?, back_faces: boolean?, refined: boolean? }
function jolt.world(options)
  return setmetatable({ native = driver.world(), options = options }, World)
end

--- A body's position and quaternion as seven numbers, followed by the other arguments.
local function placed(body, ...)
  local x, y, z = table.unpack(body.center or body.position or { 0, 0, 0 })
  local i, j, k = table.unpack(body.axis or { 0, 1, 0 })
  local half = math.rad(body.degrees or 0) / 2
  local sine = math.sin(half) / math.sqrt(i * i + j * j + k * k)
  return x, y, z, i * sine, j * sine, k * sine, math.cos(half), ...
end

function World:box(body) driver.box(self.native, placed(body, table.unpack(body.size))) end

function World:sphere(body) driver.sphere(self.native, placed(body, body.radius)) end

function World:mesh(body) driver.mesh(self.native, placed(body, Triangles.pack(body))) end

---@param options { position: bench.Vector, step_height: number? }
function World:character(options)
  local x, y, z = table.unpack(options.position)
  local step_height, settings = options.step_height or 0.35, self.options
  local number =
    driver.character(self.native, x, y, z, step_height, settings.back_faces, settings.refined)
  return setmetatable({ world = self.native, number = number }, Character)
end

---@param ticks integer
function World:step(ticks) driver.step(self.native, ticks, 1 / (self.options.tick_rate or 60)) end

return jolt
