-- An athlete among some blocks, in a frame that may be turned, moving or run at another tick rate.
-- A case is written once, in the frame's own coordinates, and has to hold in every setting.
local data = require "gait.base.data"
local gait = require "gait"
local spec = require "gait.spec"

local vec = gait.vec

local Stage = {}
Stage.__index = Stage

Stage.SETTINGS = {
  { name = "on boxes, by root motion", hero = { use_root_motion_position = true } },
  {
    name = "on one mesh, by Combat, with no rig",
    mesh = true,
    rig = false,
    hero = { movement = "combat" },
  },
  { name = "on a mesh that moves", mesh = true, velocity = vec(1.5, 0.4, -2) },
  { name = "on boxes that turn", spin = 2 },
  { name = "under sideways gravity", rotation = gait.quat({ 1, 0.3, 2 }, 90) },
  { name = "at 30 Hz", tick_rate = 30 },
  { name = "at 120 Hz", tick_rate = 120 },
}

local FLOOR = { { -40, -1, -40 }, { 40, 0, 40 } }
-- stylua: ignore
local FACES = {
  { 1, 2, 4, 3 }, { 5, 7, 8, 6 }, { 1, 5, 6, 2 }, { 3, 4, 8, 7 }, { 1, 3, 7, 5 }, { 2, 6, 8, 4 },
}

local function add_to_mesh(mesh, block)
  local base = #mesh.vertices
  for corner = 0, 7 do
    local x, y, z = block[1 + (corner >> 2)], block[1 + (corner >> 1 & 1)], block[1 + (corner & 1)]
    table.insert(mesh.vertices, { x[1], y[2], z[3] })
  end
  for _, face in ipairs(FACES) do
    table.insert(mesh.triangles, { base + face[1], base + face[2], base + face[3] })
    table.insert(mesh.triangles, { base + face[1], base + face[3], base + face[4] })
  end
end

function Stage:place(shape, center, options)
  local setting = self.setting
  options.position, options.rotation = self.rotation * center, self.rotation
  options.moving = setting.velocity ~= nil or setting.spin ~= nil
  local body = self.world[shape](self.world, options)
  self.centers[body] = center
  return body
end

--- Each block is { low corner, high corner }, with any keys of a body.
function Stage:build(blocks)
  local mesh = { vertices = {}, triangles = {} }
  for _, block in ipairs(blocks) do
    local low, high, options = vec(block[1]), vec(block[2]), data.merge({}, block)
    options[1], options[2] = nil, nil
    if self.setting.mesh and not next(options) then
      add_to_mesh(mesh, block)
    else
      options.size = high - low
      self:place("box", (low + high) / 2, options)
    end
  end
  if mesh.vertices[1] then self:place("mesh", vec(), mesh) end
  self.frame = self:place("sphere", vec(), { radius = 0.01, trigger = true, visible = false })
end

function Stage:spawn(kind, at, yaw, more)
  local up = self.rotation * vec(0, 1, 0)
  local options = { kind, position = self.rotation * vec(at), up = up, gravity_direction = -up }
  options.rig = self.setting.rig
  local character = self.world:character(data.merge(options, more))
  character.yaw = character:yaw_of(self.rotation * vec(0, 0, -1)) + (yaw or 0)
  character.look_yaw = character.yaw
  return character
end

--- `case` has `blocks`, and may have `floor = false`, the hero's `at` and `yaw`, more of its description
--- as `hero`, folders of `scripts`, and a `horse`'s place.
function Stage.new(case, setting)
  setting = setting or {}
  local self = setmetatable({ setting = setting, centers = {}, used = {} }, Stage)
  self.world = gait.world { tick_rate = setting.tick_rate, threads = 1, scripts = case.scripts }
  self.rotation = setting.rotation or gait.quat({ 0, 1, 0 }, 0)
  local blocks = table.move(case.blocks or {}, 1, #(case.blocks or {}), 1, {})
  if case.floor ~= false then table.insert(blocks, FLOOR) end
  self:build(blocks)
  local hero = data.merge(data.merge({}, case.hero), setting.hero)
  self.hero = self:spawn("athlete", case.at or { 0, 0.01, 0 }, case.yaw, hero)
  self.horse = case.horse and self:spawn("horse", case.horse, case.horse_yaw)
  self.hero:on("ability_active", function(name, is)
    if is then self.used[name] = (self.used[name] or 0) + 1 end
  end)
  self.world:step()
  for body in pairs(self.centers) do
    local conveys = setting.conveyor and body ~= self.frame
    if setting.velocity and not setting.by_position then
      body[conveys and "conveyor" or "velocity"] = setting.velocity
    end
  end
  self.look = 0
  return self
end

function Stage:at(character) return self.frame:to_local((character or self.hero).position) end

function Stage:advance_frame()
  if self.setting.by_position then
    for body in pairs(self.centers) do
      body.position = body.position + self.setting.velocity * self.world.dt
    end
  end
  if not self.setting.spin then return end
  local turn = gait.quat({ 0, 1, 0 }, self.setting.spin * self.world.time)
  for body, center in pairs(self.centers) do
    body.position, body.rotation = turn * center, turn
  end
end

--- The camera looks along the frame's -Z, or `look` degrees to the right of that.
function Stage:tick(input)
  local hero = self.hero
  hero.look_yaw = hero:yaw_of(self.frame.rotation * vec(0, 0, -1)) + self.look
  self:advance_frame()
  spec.hold(hero, input)
  if self.each then self.each(self) end
end

function Stage:hold(input, seconds)
  for _ = 1, math.max(1, math.floor((seconds or 0) * self.world.tick_rate + 0.5)) do
    self:tick(input)
  end
end

--- `done` is a function of the hero's place, an ability to start, or "not NAME" for one to stop.
function Stage:hold_until(input, done, limit)
  local wanted = type(done) == "string" and done
  local name = wanted and wanted:match "%S+$"
  if wanted then done = function() return self.hero:active(name) == (name == wanted) end end
  for _ = 1, (limit or 6) * self.world.tick_rate do
    self:tick(input)
    if done(self:at()) then return end
  end
  local why = name and self.hero:why(name) or ""
  error(("%s did not happen; it is at %s. %s"):format(wanted or "It", self:at(), why), 2)
end

--- Checks the coordinates that are given, in the frame.
function Stage:expect(place, tolerance)
  local at = self:at()
  for axis, value in pairs(place) do
    assert(
      math.abs(at[axis] - value) <= (tolerance or 0.05),
      ("%s of %s is not %g"):format(axis, at, value)
    )
  end
end

return Stage
