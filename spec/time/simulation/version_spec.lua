local digests = require "spec.time.simulation.digests"
local pins = require "spec.time.simulation.pins"
local version = require "gait.tools.time.simulation_version"

local RAISE = "./dev lua spec/time/simulation/raise.lua"

describe("the simulation version", function()
  it("has been raised if any shipped scene plays differently", function()
    stub(_G, "print") -- of scenes
    finally(function() _G.print:revert() end)
    assert.equal(version, pins.version, "The pins are of another version. Run " .. RAISE)
    assert.same(
      pins.scenes,
      digests(),
      "A hash has changed, so earlier recordings can no longer be checked. If that is meant, raise"
        .. " the simulation version in the same commit, by running "
        .. RAISE
    )
  end)
end)
