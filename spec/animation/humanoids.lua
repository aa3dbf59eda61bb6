-- Runs a test on the shipped humanoid, and on third parties' where they are at hand.
local busted = require "busted"
local third_party = require "spec.retargeting.third_party"

local humanoids = {}

-- Those with the longest and the shortest arms. A sweep takes them all.
local USUAL = { ["RobotExpressive.glb"] = true, ["arnaud.fbx"] = true }

--- The test is given a character's `rig`, which is nil for the shipped one.
function humanoids.each(title, test)
  busted.it(title, function() test(nil) end)
  for _, path in ipairs(third_party) do
    local file = path:match "[^/]*$"
    if USUAL[file] or os.getenv "GAIT_SWEEP" then
      busted.it(("%s, on %s"):format(title, file), function() test { path, height = 1.8 } end)
    end
  end
end

return humanoids
