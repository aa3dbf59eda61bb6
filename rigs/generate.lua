-- Makes one of the shipped rigs: lua5.4 generate.lua humanoid|horse FILE.glb
local name, path = arg[1], arg[2]
package.path = arg[0]:match "^(.-)[^/]*$" .. "../?.lua;" .. package.path

local body = require("rigs." .. name .. ".body")
local bytes = require "rigs.kit.glb" {
  joints = body.joints,
  mesh = require("rigs.kit.mesh").new(body.joints, body.tubes),
  colors = body.colors,
  clips = require("rigs." .. name .. ".clips"),
}

local file = assert(io.open(path, "wb"))
assert(file:write(bytes))
assert(file:close())
