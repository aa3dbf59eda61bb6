-- What `gait check` asks of Quick Start, Quick Stop and Quick Turn.
local gait = require "gait"

local checks = {}

local COSMETIC = { quick_start = true, quick_stop = true, quick_turn = true, idle = true }

--- The abilities that are turned on, above this one and below it.
local function neighbours(self, character)
  local above, below = {}, {}
  local side = above
  for _, other in ipairs(character.abilities) do
    if other == self then
      side = below
    elseif other.enabled then
      table.insert(side, other)
    end
  end
  return above, below
end

--- What an ability such as Speed Change multiplies the input by, if that is more than 1.
local function boost_of(ability)
  local multiplier = ability.concurrent and gait.peek(ability, "multiplier")
  return type(multiplier) == "number" and multiplier > 1 and multiplier or nil
end

local function strongest_stick(character)
  local strongest = 1
  for _, action in ipairs { "horizontal", "forward" } do
    for _, binding in ipairs(character:bindings(action)) do
      strongest = math.max(strongest, math.abs(binding.scale or 1))
    end
  end
  return strongest
end

--- Whether the input can ever count as a run.
function checks.threshold(self, character, report)
  local above, below = neighbours(self, character)
  for _, other in ipairs(below) do
    if boost_of(other) then
      local text = "%s is below %s, which therefore never sees a sprint; move it above"
      return report.warning(text:format(other.name, self.name))
    end
  end
  if not character.input_map then return end
  local max_input = strongest_stick(character)
  for _, other in ipairs(above) do
    max_input = max_input * (boost_of(other) or 1)
  end
  if max_input > self.speed_change_threshold then return end
  local text = "the input is never above %g, so %s never picks a run;"
    .. " lower its speed_change_threshold, or list speed_change above it"
  report.warning(text:format(max_input, self.name), "speed_change_threshold")
end

local function check_stop_clips(self, report)
  local function clips_for(way)
    return report.clips { ability_index = self.index, ability_int_data = way }
  end
  local early = clips_for(0)
  if not early then return end
  if early[1] then
    local text = "the state '%s' plays while ability_int_data is 0, before the way is known;"
      .. " choose its clip by ability_int_data, from 1"
    report.warning(text:format(early[1].state), early[1])
  end
  local missing, any = {}, nil
  for way = 1, 16 do
    local clips = clips_for(way)
    if not clips[1] then table.insert(missing, way) end
    any = any or clips[1]
    for _, clip in ipairs(clips) do
      if clip.loop then
        report.warning(("the stops of '%s' loop; give it `loop = false`"):format(clip.state), clip)
      elseif not clip.events.stop_movement_complete then
        local text = "the stop '%s' lacks its event, so it lasts until the timeout;"
          .. " add `events = { stop_movement_complete = -0.1 }`"
        report.warning(text:format(clip.name), clip)
      end
    end
  end
  if #missing == 0 then return end
  local text = "%s has no clip for ability_int_data %s; add those to the animator's choice"
  report.warning(text:format(self.name, table.concat(missing, ", ")), any)
end

--- Whether Quick Stop is well placed in its list, and has the clips that it needs.
function checks.stop(self, character, report)
  checks.threshold(self, character, report)
  local _, below = neighbours(self, character)
  for _, other in ipairs(below) do
    if not (other.concurrent or COSMETIC[other.name]) then
      local text = "%s is above %s, which cannot start during a stop; move it below"
      report.warning(text:format(self.name, other.name))
    end
  end
  check_stop_clips(self, report)
end

return checks
