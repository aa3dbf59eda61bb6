-- Play in a file: writing it as it happens, and playing it back. docs/recordings.md describes both.
local Playback = require "gait.tools.time.recording.playback"
local Recorder = require "gait.tools.time.recording.recorder"
local headers = require "gait.tools.time.recording.header"

return { start = Recorder.start, open = Playback.open, header_of = headers.of }
