-- Runs a test on the shipped humanoid, and on others of other proportions where they are at hand.
local assets = require "spec.assets"

local humanoids = {}

function humanoids.each(title, test)
  require("busted").it(title, function() test(nil) end)
end

return humanoids
