-- docs/workbench.md describes this module.
return require "gait.world.tuning"
