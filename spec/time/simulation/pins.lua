-- Written by raise.lua.
return {
  scenes = {
    adventure = "3759b92e2031393c",
    align_to_ground = "688d6524848823cc",
    course = "898ba6cd8b4cd4bf",
    four_legged = "2a95cfe0d71deac6",
    parkour = "332edfec1094a0c7",
    planets = "8d8507907b08076c",
    playground = "cae48a0ddfb9acde",
    props = "3badc9d41beef940",
    pseudo3d = "ef94385426cf1cf8",
    quick_stop = "608012cf5e575211",
    rigs = "6ec6e0953c2ac70b",
    rpg = "92cf5cb58d95c42f",
    top_down = "4b4dbd46c70d538c",
  },
  version = 4,
}
