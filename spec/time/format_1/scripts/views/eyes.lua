return require("gait").view {
  first_person = true,
  field_of_view = 80,
  blend_time = 1,
  state = { blinks = 0 },
  place = function(_, camera) camera:orbit(1.6, 0, 0) end,
}
