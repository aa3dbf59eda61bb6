-- docs/recordings.md describes this module.
return require "gait.tools.time.recording"
