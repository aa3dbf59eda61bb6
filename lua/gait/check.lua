-- docs/check.md describes this module.
return require "gait.tools.check"
