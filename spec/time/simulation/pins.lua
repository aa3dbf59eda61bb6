-- Written by raise.lua.
return {
  scenes = {
    adventure = "0cab7926f8195efd",
    align_to_ground = "d2d58f982388a1cb",
    cameras = "f05b7ac10aa55048",
    course = "a0db52d9c59481d8",
    four_legged = "a35df458bc3252f3",
    guards = "3eee7a0d6cb681e1",
    parkour = "d8d68ed485a3670c",
    planets = "e3bf7e27b0ddf21a",
    playground = "1e5396ca7b40cf93",
    props = "1d7bb8039eabcfa6",
    pseudo3d = "d9c9454968c4ddb3",
    quick_stop = "675b3249c94ba3e5",
    rigs = "6e37c62047c41c4c",
    rpg = "00903fab33b757c4",
    top_down = "7bbd4a4694b789e9",
  },
  version = 6,
}
