extends "res://spec.gd"
## Gait's rays must find what Godot's own do.

const TILTED := Transform3D(Basis(Vector3(0.6, 0, 0.8), 0.5), Vector3(0.3, 1, -0.2))


func expect_mirrored(what: String, tolerance := 0.005) -> void:
	await ticks(3)
	var hits := 0
	var differences := 0
	for i in 900:
		var from := Vector3(i % 30 * 0.21 - 3.013, 20, floorf(i / 30.0) * 0.21 - 3.007)
		var to := from + Vector3(0, -40, 0)
		var theirs := godot_ray(from, to)
		var ours := world.raycast(from, to)
		if ours.is_empty() != theirs.is_empty():
			differences += 1
		elif ours:
			hits += 1
			var error: float = (ours.position - theirs.position).dot(ours.normal)
			differences += int(absf(error) > tolerance or ours.collider != theirs.collider)
	expect(hits > 25, "rays to hit %s, which %d did" % [what, hits])
	# A ray that grazes an edge may go either way.
	expect(differences <= 2, "%s to be mirrored, but %d rays differ" % [what, differences])


func hills(hole: float) -> HeightMapShape3D:
	var heights := PackedFloat32Array()
	for i in 20:
		heights.append(hole if i == 0 else sin(i * 2.3))
	return with(HeightMapShape3D.new(), {map_width = 5, map_depth = 4, map_data = heights})


func shapes() -> Array[Shape3D]:
	var prism: PrismMesh = with(PrismMesh.new(), {size = Vector3(3, 1, 2), left_to_right = 0.2})
	return [
		box(Vector3(3, 1, 2)),
		with(SphereShape3D.new(), {radius = 1.5}),
		with(CapsuleShape3D.new(), {height = 4.0, radius = 0.8}),
		with(CylinderShape3D.new(), {height = 2.5, radius = 1.1}),
		with(ConvexPolygonShape3D.new(), {points = prism.get_faces()}),
		prism.create_trimesh_shape(),
		hills(0),
	]


func it_mirrors_each_shape_turned_offset_and_scaled() -> void:
	for shape in shapes():
		var body := StaticBody3D.new()
		add_shape(body, shape, {position = Vector3(0.2, 0.1, 0), rotation = Vector3(0, 0.7, 0)})
		add(body, {transform = TILTED.scaled_local(Vector3.ONE * 1.2)})
		await expect_mirrored(shape.get_class())
		body.free()


func it_mirrors_shapes_that_are_stretched_unevenly() -> void:
	var sheared := StaticBody3D.new()
	add_shape(sheared, box(Vector3.ONE * 2), {rotation = Vector3(0, 0, PI / 4)})
	add(sheared, {scale = Vector3(3, 1, 1)})
	add_body(StaticBody3D.new(), SphereShape3D.new(), {position = Vector3(0, 0, 10)}).scale.y = 4
	var field := add_body(StaticBody3D.new(), hills(0), {position = Vector3(0, 0, 20)})
	field.scale = Vector3(2, 3, 1)
	await ticks()
	expect_near(height_at(3, 0), sqrt(2) - 1, 0.001, "the sheared box's slope")
	expect_near(height_at(0, 10), 2.0, 0.001, "the top of the egg")
	expect_near(height_at(2, 20.5), 3 * sin(13 * 2.3), 0.001, "a sample of the field")
	_log.entries.clear()  # Jolt objects to such scales.


func it_leaves_the_holes_of_a_height_map_open() -> void:
	add_body(StaticBody3D.new(), hills(NAN))
	await ticks()
	expect_equal(height_at(-1.9, -1.4), -INF, "the height in the hole")
	expect_near(height_at(0, 0.5), sin(12 * 2.3), 0.001, "a sample beside it")


func it_mirrors_a_world_boundary() -> void:
	var plane := Plane(Vector3(0.2, 1, 0.1).normalized(), 1.5)
	add_body(StaticBody3D.new(), with(WorldBoundaryShape3D.new(), {plane = plane}))
	await ticks()
	for place: Vector3 in [Vector3.ZERO, Vector3(40, 0, -70)]:
		var surface: Vector3 = plane.intersects_ray(place + Vector3(0, 50, 0), Vector3.DOWN)
		expect_near(height_at(place.x, place.z), surface.y, 0.005, "the plane's height")


func it_mirrors_a_collision_polygon() -> void:
	var outline := PackedVector2Array([Vector2(-2, 0), Vector2(2, 0), Vector2(2, 2), Vector2(0, 0.5)])
	var body := add(StaticBody3D.new())
	add(CollisionPolygon3D.new(), {polygon = outline, depth = 3.0}, body)
	await expect_mirrored("the polygon")


func it_mirrors_csg_and_its_edits() -> void:
	var block := add(CSGBox3D.new(), {size = Vector3(4, 1, 4), use_collision = true})
	var cut := add(CSGBox3D.new(), {operation = CSGShape3D.OPERATION_SUBTRACTION}, block)
	cut.size = Vector3(1, 3, 1)
	await expect_mirrored("the block")
	expect_equal(height_at(0, 0), -INF, "the height in the cut")
	cut.position.x = 1.2
	await ticks(2)
	expect_near(height_at(0, 0), 0.5, 0.001, "the height where the cut was")
	block.use_collision = false
	await ticks()
	expect_equal(height_at(0, 0), -INF, "the height with collision off")


func it_mirrors_a_grid_map_and_its_edits() -> void:
	var library := MeshLibrary.new()
	library.create_item(0)
	library.set_item_mesh(0, BoxMesh.new())
	library.set_item_shapes(0, [box(Vector3(2, 1, 1)), Transform3D(Basis(), Vector3(0, 0.2, 0.4))])
	var grid: GridMap = add(GridMap.new(), {mesh_library = library})
	grid.set_cell_item(Vector3i(0, 0, 0), 0)
	var turned := grid.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI / 2))
	grid.set_cell_item(Vector3i(-1, 1, -1), 0, turned)
	await expect_mirrored("the cells")
	grid.set_cell_item(Vector3i(0, 0, 0), GridMap.INVALID_CELL_ITEM)
	await expect_mirrored("the cell that is left")


func it_warns_once_of_a_shape_that_it_cannot_take() -> void:
	var body := add_body(StaticBody3D.new(), SeparationRayShape3D.new(), {name = "Spike"})
	add_shape(body, box(Vector3.ONE))
	add_body(StaticBody3D.new(), null)
	await ticks(3)
	expect_logged("warning*Spike: characters pass through its SeparationRayShape3D, because*")
	expect_near(height_at(0, 0), 0.5, 0.001, "the top of its other shape")
	expect(world.get_warnings()[0].begins_with("Spike: characters pass"), "a node warning")


func it_warns_of_a_flat_hull() -> void:
	var points := [Vector3.ZERO, Vector3.RIGHT, Vector3.BACK, Vector3(1, 0, 1)]
	var hull: Shape3D = with(ConvexPolygonShape3D.new(), {points = PackedVector3Array(points)})
	add_body(StaticBody3D.new(), hull, {name = "Sheet"})
	await ticks()
	expect_logged("warning*Sheet: characters pass through its ConvexPolygonShape3D, because*flat*")
