-- The files that a run writes as it goes.
local Journal = require "gait.tools.time.journal"
local Plot = require "gait.tools.host.plot"
local Trace = require "gait.tools.host.trace"
local overwrites = require "gait.tools.host.overwrites"
local recording = require "gait.tools.time.recording"
local to_spec = require "gait.tools.time.to_spec"

---@class gait.host.OutputOptions
---@field trace string?
---@field plot string?
---@field record string?
---@field spec string?

---@class gait.host.Outputs
---@field [integer] table each with `record` and `close`
---@field private world gait.World
---@field private options gait.host.OutputOptions
local Outputs = {}
Outputs.__index = Outputs

local function spec_output(world, path)
  local journal, first = Journal.open(world)
  local frames = { first }
  return {
    record = function() to_spec.gather(frames, journal:frame()) end,
    close = function(_, finished)
      journal:close()
      if not finished then return true end
      return pcall(to_spec.write, frames, recording.header_of(world), path)
    end,
  }
end

local function opened(output, message) return output or error(message, 0) end

--- Raises a message that names the file and the cause.
---@param world gait.World
---@param options gait.host.OutputOptions
---@return gait.host.Outputs
function Outputs.open(world, options)
  local clash = overwrites.find(options, world)
  if clash then error(clash, 0) end
  if options.spec then to_spec.check_free(options.spec) end
  local trace = options.trace and opened(Trace.open(options.trace))
  local self = setmetatable({ trace, world = world, options = options }, Outputs)
  if options.record then
    local recorder, message = recording.start(world, options.record)
    if trace and not recorder then trace:discard() end
    self[#self + 1] = opened(recorder, message)
  end
  self[#self + 1] = options.plot and Plot.new(options.plot)
  self[#self + 1] = options.spec and spec_output(world, options.spec)
  return self
end

---@param world gait.World
function Outputs:record(world)
  for _, output in ipairs(self) do
    output:record(world)
  end
end

---@param finished boolean whether the run got to its end
---@return boolean written
---@return string? message
function Outputs:close(finished)
  -- Play may have read more files. An output that is never closed replaces nothing.
  local first_fault = overwrites.find(self.options, self.world)
  if first_fault then return false, first_fault end
  for _, output in ipairs(self) do
    local written, fault = output:close(finished)
    if not written then first_fault = first_fault or tostring(fault) end
  end
  return not first_fault, first_fault
end

return Outputs
