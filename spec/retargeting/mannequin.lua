-- Humanoids of boxes, in many of the ways that riggers make them, written as glTF.
local gait = require "gait"
local json = require "dkjson"
local namings = require "spec.retargeting.namings"

local vec, quat = gait.vec, gait.quat
local X, Y, Z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
local NO_TURN = quat(Y, 0)
local SIDES = { { "l", 1 }, { "r", -1 } }
local FINGERS = { "thumb", "index", "middle", "ring", "little" }

local mannequin = {}

--- Lengths are in metres, and angles in degrees.
mannequin.PLAIN = {
  naming = "mixamo", -- or false, for names that mean nothing
  thigh = 0.44,
  shin = 0.42,
  ankle = 0.09,
  foot = 0.14,
  trunk = 0.5,
  hip_width = 0.19,
  shoulder_width = 0.38,
  upper_arm = 0.28,
  forearm = 0.26,
  spines = 3,
  necks = 1,
  shoulders = true,
  toes = true,
  fingers = 5,
  twist = false, -- or "chain", or "leaf"
  arm_droop = 0,
  elbow_bend = 0,
  leg_splay = 0,
  unit = 1,
  yaw = 0,
  -- And these, which are off: root, controls, extras, loose_feet, biped, random_axes, z_up, mirrored,
  -- lift (of its origin), without (a joint), vrm (0 or 1), clip, skinless.
}

--- Numbers from 0 to 1, which are the same on every system.
local function generator(seed)
  local state = seed * 7919 + 1
  return function()
    state = state * 6364136223846793005 + 1442695040888963407
    return (state >> 40) / (1 << 24)
  end
end

function mannequin.plain(changes)
  local options = {}
  for _, layer in ipairs { mannequin.PLAIN, changes } do
    for key, value in pairs(layer) do
      options[key] = value
    end
  end
  return options
end

function mannequin.random(seed, changes)
  local random = generator(seed)
  local function between(low, high) return low + (high - low) * random() end
  local function one_of(...) return (select(1 + math.floor(random() * select("#", ...)), ...)) end
  random()
  local leg, arm = between(0.25, 0.55), between(0.2, 0.36)
  local options = mannequin.plain {
    seed = seed,
    naming = random() < 0.5
      and one_of("mixamo", "unreal", "rigify", "biped", "unity", "anatomy", "acclaim"),
    thigh = leg,
    shin = leg * between(0.85, 1.15),
    ankle = between(0.06, 0.12),
    foot = between(0.1, 0.18),
    trunk = between(0.35, 0.6),
    hip_width = between(0.14, 0.26),
    shoulder_width = between(0.3, 0.5),
    upper_arm = arm,
    forearm = arm * between(0.8, 1.1),
    spines = one_of(1, 2, 3, 3, 5),
    necks = one_of(0, 1, 1, 2),
    shoulders = random() < 0.75,
    toes = random() < 0.7,
    fingers = one_of(0, 3, 5, 5),
    twist = one_of(false, "chain", "leaf"),
    arm_droop = one_of(0, 0, 30, 45, 80),
    elbow_bend = one_of(0, 3, 30),
    leg_splay = between(0, 8),
    unit = one_of(1, 0.01, 0.0254),
    yaw = one_of(0, 0, 90, 180, 215),
    root = random() < 0.5,
    controls = random() < 0.3,
    extras = random() < 0.4,
    loose_feet = random() < 0.15,
    biped = random() < 0.15,
    random_axes = random() < 0.7,
    z_up = random() < 0.15,
    mirrored = random() < 0.1,
    lift = one_of(0, 0, 0, -0.9),
  }
  for key, value in pairs(changes or {}) do
    options[key] = value
  end
  return options
end

local Body = {}
Body.__index = Body

--- A joint has a box of skin from `at` to `tail`, unless it has no radius.
function Body:add(part, number, side, parent, at, tail, radius)
  local joint =
    { part = part, number = number, side = side, parent = parent, at = at, built_at = at }
  joint.box = radius and { from = at, to = tail, radius = radius }
  joint.turn = NO_TURN
  table.insert(self, joint)
  return joint
end

--- A joint that a part of the standard humanoid stands for, with any twist bone. Returns the joint
--- that the next hangs from too.
function Body:bone(part, side, parent, at, tail, radius)
  local joint = self:add(part, 1, side, parent, at, tail, radius)
  self.map[part .. "_" .. side] = joint
  if not self.options.twist or not (part:find "arm" or part == "thigh" or part == "shin") then
    return joint, joint
  end
  local twist = self:add(part .. "_twist", 1, side, joint, at:lerp(tail, 0.5), tail, radius)
  return joint, self.options.twist == "chain" and twist or joint
end

local function is_under(joint, top)
  while joint and joint ~= top do
    joint = joint.follows or joint.parent
  end
  return joint ~= nil
end

function Body:pose(top, turn)
  local pivot = top.at
  for _, joint in ipairs(self) do
    if is_under(joint, top) then
      joint.at, joint.turn = pivot + turn * (joint.at - pivot), turn * joint.turn
    end
  end
end

function Body:add_trunk(root)
  local o, map = self.options, self.map
  local pelvis = o.ankle + o.shin + o.thigh
  local at, base = vec(0, pelvis + 0.05, 0), pelvis + o.trunk + 0.04
  local last = self:add("hips", 1, nil, root, at, at + Y * 0.05, 0.09)
  local trunk = { last }
  for i = 1, o.spines do
    local function place(k)
      return vec(0, pelvis + 0.12 + (o.trunk - 0.12) * k / (o.spines + 0.3), 0)
    end
    last = self:add("spine", i, nil, last, place(i - 1), place(i), 0.09)
    trunk[#trunk + 1] = last
  end
  map.hips, map.spine, map.chest = trunk[1], o.spines > 1 and trunk[2] or nil, last
  for i = 1, o.necks do
    at = vec(0, base + 0.1 * (i - 1) / o.necks, 0)
    last = self:add("neck", i, nil, last, at, at + Y * 0.1 / o.necks, 0.04)
    trunk[#trunk + 1], map.neck = last, map.neck or last
  end
  map.head =
    self:add("head", 1, nil, last, vec(0, base + 0.1, 0.01), vec(0, base + 0.32, 0.01), 0.1)
  trunk[#trunk + 1] = map.head
  for place, joint in ipairs(trunk) do
    joint.place_in_trunk = place - 1
  end
end

function Body:add_leg(side, sign, root)
  local o, x = self.options, sign * self.options.hip_width / 2
  local hip, knee = vec(x, o.ankle + o.shin + o.thigh, 0), vec(x, o.ankle + o.shin, 0.01)
  local ankle, ball = vec(x, o.ankle, 0), vec(x, 0.02, o.foot)
  local thigh, above = self:bone("thigh", side, self.map.hips, hip, knee, 0.06)
  above = select(2, self:bone("shin", side, above, knee, ankle, 0.04))
  local foot = self:bone("foot", side, o.loose_feet and root or above, ankle, ball, 0)
  foot.box = { low = vec(x - 0.04, 0, -0.06), high = vec(x + 0.04, o.ankle, o.foot) }
  foot.follows = above
  if o.toes then
    local toe = self:bone("toe", side, foot, ball, ball, 0)
    toe.box = { low = vec(x - 0.04, 0, o.foot), high = vec(x + 0.04, 0.04, o.foot + 0.06) }
  end
  self:pose(thigh, quat(Z, sign * o.leg_splay))
  self:pose(foot, quat(Z, -sign * o.leg_splay))
end

function Body:add_fingers(side, out, hand)
  for finger = 1, self.options.fingers do
    local along = finger == 1 and (out + Z):unit() or out
    local at = hand.at + (finger == 1 and along * 0.03 or out * 0.09 + Z * (0.07 - 0.02 * finger))
    local above = hand
    for place = 1, 3 do
      above = self:add(FINGERS[finger], place, side, above, at, at + along * 0.028, 0.008)
      self.map[("%s_%d_%s"):format(FINGERS[finger], place, side)], at = above, at + along * 0.028
    end
  end
end

function Body:add_arm(side, sign)
  local o, out = self.options, X * sign
  local socket = vec(sign * o.shoulder_width / 2, o.ankle + o.shin + o.thigh + o.trunk, 0)
  local elbow, wrist = socket + out * o.upper_arm, socket + out * (o.upper_arm + o.forearm)
  local above = o.biped and self.map.neck or self.map.chest
  if o.shoulders then
    above = self:bone("shoulder", side, above, vec(sign * 0.03, socket.y, 0.02), socket, 0.03)
  end
  local upper, lower
  upper, above = self:bone("upper_arm", side, above, socket, elbow, 0.04)
  lower, above = self:bone("forearm", side, above, elbow, wrist, 0.035)
  self:add_fingers(side, out, self:bone("hand", side, above, wrist, wrist + out * 0.09, 0.025))
  self:pose(lower, quat(Y, -sign * o.elbow_bend))
  self:pose(upper, quat(Z, -sign * o.arm_droop))
end

--- A tail, a skirt, plaits and eyes.
function Body:add_extras()
  local function chain(part, side, parent, at, step, count)
    for number = 1, count do
      parent, at = self:add(part, number, side, parent, at, at + step, 0.015), at + step
    end
  end
  local hips, head = self.map.hips, self.map.head
  chain("tail", nil, hips, hips.at - Z * 0.1, vec(0, -0.1, -0.12), 5)
  for _, side in ipairs(SIDES) do
    local out = X * side[2]
    chain("skirt", side[1], hips, hips.at + out * 0.16, out * 0.03 - Y * 0.12, 3)
    chain("plait", side[1], head, head.at + out * 0.11 + Y * 0.15, out * 0.02 - Y * 0.16, 5)
    chain("eye", side[1], head, head.at + out * 0.035 + vec(0, 0.1, 0.08), Z * 0.02, 1)
  end
end

--- Bones that move no skin, some with names that a body's might have.
function Body:add_controls(root)
  for _, side in ipairs(SIDES) do
    for _, part in ipairs { "foot", "hand" } do
      local joint = self:add(part, 1, side[1], root, self.map[part .. "_" .. side[1]].at)
      joint.name = self.options.naming and ("ik_%s_%s"):format(part, side[1])
    end
  end
  self:add("head", 1, nil, root, self.map.head.at).name = self.options.naming and "head"
end

local function build(options)
  local body = setmetatable({ options = options, map = {} }, Body)
  local has_root = options.root or options.controls or options.loose_feet
  local root = has_root and body:add("root", 1, nil, nil, vec(0, 0, 0)) or nil
  body:add_trunk(root)
  for _, side in ipairs(SIDES) do
    body:add_leg(side[1], side[2], root)
    body:add_arm(side[1], side[2])
  end
  if options.extras then body:add_extras() end
  if options.controls then body:add_controls(root) end
  for index = #body, 1, -1 do
    local left_out = body.map[options.without]
    if left_out and is_under(body[index], left_out) then table.remove(body, index) end
  end
  return body
end

local function corners_of(box)
  local corners = {}
  local along = box.from and box.to - box.from
  local first = along and along:cross(math.abs(along:unit().z) < 0.9 and Z or X):unit() * box.radius
  local second = along and along:unit():cross(first)
  for i = 0, 7 do
    local a, b, c = i & 1, i >> 1 & 1, i >> 2
    corners[i + 1] = along and box.from + along * a + first * (2 * b - 1) + second * (2 * c - 1)
      or vec(
        (a == 1 and box.high or box.low).x,
        (b == 1 and box.high or box.low).y,
        (c == 1 and box.high or box.low).z
      )
  end
  return corners
end

local File = {}
File.__index = File

function File:accessor(rows, format, component_type)
  local packed = {}
  for index, row in ipairs(rows) do
    packed[index] = string.pack("<" .. format:rep(#row), table.unpack(row))
  end
  local bytes = table.concat(packed)
  table.insert(self.gltf.bufferViews, { buffer = 0, byteOffset = #self.bytes, byteLength = #bytes })
  table.insert(self.gltf.accessors, {
    bufferView = #self.gltf.accessors,
    componentType = component_type or 5126,
    count = #rows,
    type = #rows[1] == 1 and "SCALAR" or "VEC" .. #rows[1],
  })
  self.bytes = self.bytes .. bytes
  return #self.gltf.accessors - 1
end

local FACES = { 0, 2, 3, 1, 4, 5, 7, 6, 0, 1, 5, 4, 2, 6, 7, 3, 0, 4, 6, 2, 1, 3, 7, 5 }

--- Each vertex is in its joint's own frame, so that the skin needs no matrices.
function File:add_mesh(name, body, is_wanted)
  local positions, joints, weights, indices = {}, {}, {}, {}
  for index, joint in ipairs(body) do
    if joint.box and is_wanted(joint) then
      for face = 1, #FACES, 4 do
        for _, corner in ipairs { 0, 1, 2, 0, 2, 3 } do
          table.insert(indices, { #positions + FACES[face + corner] })
        end
      end
      for _, corner in ipairs(corners_of(joint.box)) do
        local at = joint.axes:inverse() * (corner - joint.built_at) / body.options.unit
        table.insert(positions, { at:unpack() })
        joints[#positions], weights[#positions] = { index - 1, 0, 0, 0 }, { 1, 0, 0, 0 }
      end
    end
  end
  local attributes = {
    POSITION = self:accessor(positions, "f"),
    JOINTS_0 = self:accessor(joints, "B", 5121),
    WEIGHTS_0 = self:accessor(weights, "f"),
  }
  local primitive = { attributes = attributes, indices = self:accessor(indices, "H", 5123) }
  table.insert(self.gltf.meshes, { primitives = { primitive } })
  table.insert(self.gltf.nodes, { name = name, mesh = #self.gltf.meshes - 1, skin = 0 })
end

local function numbers_of(turn) return { turn.x, turn.y, turn.z, turn.w } end

local function local_transform(joint, unit)
  local parent = joint.parent or { at = vec(0, 0, 0), turn = NO_TURN, axes = NO_TURN }
  local into = (parent.turn * parent.axes):inverse()
  return { (into * (joint.at - parent.at) / unit):unpack() },
    numbers_of(into * joint.turn * joint.axes)
end

--- "salute", in a second: the left forearm comes from the rest pose to point forward, and it all
--- travels a leg's length and a half that way. If `clip` is "twist", the hand turns by 80° instead.
function File:add_clip(body)
  local o, moved, top = body.options, body.map.forearm_l, body[1]
  local function keys(joint, change)
    local before = { local_transform(joint, o.unit) }
    change()
    return before, { local_transform(joint, o.unit) }
  end
  local pointing = (body.map.hand_l.at - moved.at):unit()
  local swing = quat(pointing:cross(Z):unit(), pointing:angle(Z))
  if o.clip == "twist" then
    moved, swing = body.map.hand_l, quat(pointing, 80)
  end
  local straight, bent = keys(moved, function() body:pose(moved, swing) end)
  local here, there = keys(top, function() top.at = top.at + Z * 1.5 * (o.thigh + o.shin) end)
  local times = self:accessor({ { 0 }, { 1 } }, "f")
  self.gltf.animations = {
    {
      name = "salute",
      channels = {
        { sampler = 0, target = { node = moved.node, path = "rotation" } },
        { sampler = 1, target = { node = top.node, path = "translation" } },
      },
      samplers = {
        { input = times, output = self:accessor({ straight[2], bent[2] }, "f") },
        { input = times, output = self:accessor({ here[1], there[1] }, "f") },
      },
    },
  }
end

local VRM_BONES = {
  hips = "hips",
  head = "head",
  thigh = "UpperLeg",
  shin = "LowerLeg",
  foot = "Foot",
  upper_arm = "UpperArm",
  forearm = "LowerArm",
  hand = "Hand",
}

local function vrm_extensions(body)
  local list, named = {}, {}
  for _, joint in pairs(body.map) do
    local side = joint.side and (joint.side == "l" and "left" or "right") or ""
    local bone = VRM_BONES[joint.part] and side .. VRM_BONES[joint.part]
    if bone then
      list[#list + 1], named[bone] = { bone = bone, node = joint.node }, { node = joint.node }
    end
  end
  if body.options.vrm == 0 then return { VRM = { humanoid = { humanBones = list } } } end
  return { VRMC_vrm = { humanoid = { humanBones = named } } }
end

function File:add_joints(body)
  local o, random, nodes = body.options, generator(-(body.options.seed or 0)), self.gltf.nodes
  local turn = quat(X, o.z_up and 90 or 0) * quat(Y, o.yaw + (o.vrm == 0 and 180 or 0))
  local armature = {
    name = "Armature",
    translation = { 0, o.lift or 0, 0 },
    rotation = numbers_of(turn),
    scale = { o.mirrored and -o.unit or o.unit, o.unit, o.unit },
    children = {},
  }
  local all = {}
  for index, joint in ipairs(body) do
    local axis = vec(random() - 0.5, random() - 0.5, random() - 0.5):unit()
    joint.node, joint.axes = index - 1, o.random_axes and quat(axis, 360 * random()) or NO_TURN
    joint.name = joint.name
      or o.naming and namings[o.naming](joint.part, joint.number, joint.side, joint.place_in_trunk)
      or "n" .. index * 37 % 251
    nodes[index], all[index] = { name = joint.name }, index - 1
    nodes[index].translation, nodes[index].rotation = local_transform(joint, o.unit)
    local parent = joint.parent and nodes[joint.parent.node + 1] or armature
    parent.children = parent.children or {}
    table.insert(parent.children, 1 + math.floor(random() * (#parent.children + 1)), index - 1)
  end
  table.insert(nodes, armature)
  self.gltf.skins = not o.skinless and { { joints = all } } or nil
end

--- Returns the file's path, and the name of the joint that each standard one should be mapped to.
--- Its meshes are "Body" and "Skull".
function mannequin.write(folder, name, options)
  local body = build(options)
  local gltf = { asset = { version = "2.0" }, nodes = {}, accessors = {}, bufferViews = {} }
  local file = setmetatable({ gltf = gltf, bytes = "" }, File)
  file:add_joints(body)
  if not options.skinless then
    gltf.meshes = {}
    file:add_mesh("Body", body, function(joint) return joint ~= body.map.head end)
    file:add_mesh("Skull", body, function(joint) return joint == body.map.head end)
  end
  if options.clip then file:add_clip(body) end
  gltf.extensions = options.vrm and vrm_extensions(body)
  gltf.buffers = { { uri = name .. ".bin", byteLength = #file.bytes } }
  folder:write(name .. ".bin", file.bytes)
  local map, swapped = {}, { _l = "_r", _r = "_l" }
  for standard, joint in pairs(body.map) do
    map[options.mirrored and standard:gsub("_[lr]$", swapped) or standard] = joint.name
  end
  return folder:write(name .. ".gltf", json.encode(gltf)), map
end

return mannequin
