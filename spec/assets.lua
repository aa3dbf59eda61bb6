-- Third-party levels and rigs. The specs that use them are skipped where there is no `folder`.
local folder = os.getenv "GAIT_TEST_ASSETS"

return {
  folder = folder ~= "" and folder or nil,
  LEVELS = { "dungeon.obj", "nav_test.obj", "undulating.obj", "truck_town/town_model.gltf" },
}
