return require("gait").view {
  place = function(_, camera) camera:orbit(1.5, 0, 4) end,
}
