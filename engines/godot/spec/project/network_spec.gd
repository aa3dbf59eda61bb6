extends "res://spec.gd"

const LAG_TICKS := 4

var client: GaitWorld3D
var peer := 0
var own: GaitCharacter3D
var player: GaitCharacter3D
var heard := {}
var _sent := 0
var _in_flight := []


## Every twentieth packet is lost.
func carry(_peer: int, bytes: PackedByteArray, to: GaitWorld3D) -> void:
	_sent += 1
	if _sent % 20:
		_in_flight.append([Engine.get_physics_frames() + LAG_TICKS, to, bytes])


func deliver() -> void:
	while _in_flight and _in_flight[0][0] <= Engine.get_physics_frames():
		var packet: Array = _in_flight.pop_front()
		packet[1].receive_packet(peer if packet[1] == world else 1, packet[2])


## Plays for that long, with packets going both ways.
func play(count: int) -> void:
	for i in count:
		deliver()
		await ticks()


## A second world with the same floor, in a space of its own.
func add_client() -> void:
	add_floor()
	client = add(GaitWorld3D.new(), {}, add(SubViewport.new(), {own_world_3d = true}, stage))
	var ground := StaticBody3D.new()
	add_shape(ground, box(Vector3(200, 1, 200)))
	add(ground, {position = Vector3(0, -0.5, 0)}, client)


func connect_worlds(settings := {}) -> void:
	expect(world.serve() and client.join(), "both to take their roles")
	peer = world.accept_peer()
	world.packet_ready.connect(carry.bind(client))
	client.packet_ready.connect(carry.bind(world))
	client.possessed.connect(func(character: GaitCharacter3D) -> void: own = character)
	world.peer_joined.connect(func(...given: Array) -> void: heard.joined = given)
	world.message_received.connect(func(...given: Array) -> void: heard.message = given)
	world.peer_left.connect(func(...given: Array) -> void: heard.left = given)
	await play(30)
	expect_equal(heard.get("joined"), [peer], "who has joined")
	player = add_hero(settings.merged({name = "Player"}))
	expect(world.possess(peer, player), "the client to be given the character")
	await play(60)


func it_predicts_its_own_character_and_agrees_with_the_server() -> void:
	add_client()
	await connect_worlds()
	expect_equal(own.get_parent(), client, "the parent of the client's character")
	own.set_action("forward", 1)
	await play(LAG_TICKS)
	expect(own.position.z < 0 and player.position.z == 0, "the client to move before the server")
	await play(30)
	own.set_action("jump", true)
	await play(30)
	own.clear_actions()
	await play(90)
	expect(player.position.z < -2, "the server's character to have run")
	expect_near(own.position, player.position, 0.001, "the client's")
	expect_equal(client.get_peer_status(1).corrections, 0, "the count of corrections")
	player.apply_impulse(Vector3(8, 0, 0))
	await play(90)
	expect(client.get_peer_status(1).corrections > 0, "a shove to correct it")
	expect(own.position.x > 0.1, "it to have been shoved")
	expect_near(own.position, player.position, 0.001, "where it ends")


func it_shows_the_others_by_nodes_of_their_names_or_by_new_ones() -> void:
	add_client()
	var guard := add_hero({name = "Guard", position = Vector3(5, 0, 0)})
	var placed: GaitCharacter3D = add(GaitCharacter3D.new(), {name = "Guard"}, client)
	client.replica_scene = PackedScene.new()
	var model: Node = with(GaitCharacter3D.new(), {collision_layer = 4})
	client.replica_scene.pack(model)
	model.free()
	await connect_worlds()
	var horse := add_hero({name = "Horse", character_file = "horse", position = Vector3(-5, 0, 0)})
	guard.set_action("forward", 1)
	await play(40)
	guard.clear_actions()
	await play(70)
	expect(guard.position.z < -1, "the guard to have walked")
	expect_near(placed.position, guard.position, 0.02, "the client's guard")
	expect_near(client.get_node("Horse").position, horse.position, 0.02, "the client's horse")
	expect_equal(client.get_node("Horse").collision_layer, 4, "a property of the replica scene")
	horse.free()
	await play(60)
	expect(not client.has_node("Horse"), "the horse's node to go with it")


func it_gives_the_client_the_camera_that_the_server_has() -> void:
	add_client()
	world.child_entered_tree.connect(
		func(node: Node) -> void: node.add_child.call_deferred(GaitCamera3D.new())
	)
	await connect_worlds({input_source = 1})
	var camera: GaitCamera3D = add(GaitCamera3D.new(), {}, own)
	var before: int = client.get_peer_status(1).corrections
	own.set_action("look_x", 90)
	await play(60)
	own.clear_actions()
	await play(40)
	expect_near(player.look_yaw, 90.0, 2, "the look on the server")
	expect(camera.global_position.x < -1, "the camera to have come round behind")
	expect_equal(client.get_peer_status(1).corrections, before, "the count of corrections")


func it_passes_messages_and_tells_of_a_peer_that_leaves() -> void:
	add_client()
	world.max_clients = 1
	await connect_worlds()
	expect_equal(world.accept_peer(), 0, "the peer of a full server")
	world.receive_packet(peer, PackedByteArray([255, 255, 255]))
	expect(client.send_message(1, {say = "hello", at = Vector3(1, 2, 3)}), "it to be sent")
	await play(30)
	expect_equal(heard.get("message"), [peer, {"at": Vector3(1, 2, 3), "say": "hello"}], "the message")
	client.drop_peer(1, "bedtime")
	await play(30)
	var left: Array = heard.left
	expect(left[0] == peer and "bedtime" in left[1] and left[2] == player, "who left, not %s" % [left])
	expect_equal(world.get_peer_status(peer), {}, "its status")


func free_port() -> int:
	var socket := PacketPeerUDP.new()
	socket.bind(0, "127.0.0.1")
	return socket.get_local_port()


func it_runs_the_script_of_the_manual_over_enet() -> void:
	var player_scene := PackedScene.new()
	var model := GaitCharacter3D.new()
	player_scene.pack(model)
	model.free()
	add_client()
	var port := free_port()
	for end: GaitWorld3D in [world, client]:
		var enet := ENetMultiplayerPeer.new()
		enet.set_bind_ip("127.0.0.1")
		if end == world:
			enet.create_server(port)
		else:
			enet.create_client("127.0.0.1", port, 0, 0, 0, free_port())
		var api := SceneMultiplayer.new()
		api.multiplayer_peer = enet
		_tree.set_multiplayer(api, end.get_path())
		end.replica_scene = player_scene
		end.set_script(load("res://manual_network.gd"))
		end.start()
	await ticks(60)
	own = client.get_node("Player1")
	own.set_action("forward", 1)
	await ticks(60)
	expect(world.get_node("Player1").position.z < -1, "the server's character to have run")
	for end: GaitWorld3D in [client, world]:
		end.packet_ready.disconnect(end.send)
		end.multiplayer.multiplayer_peer.close()
		_tree.set_multiplayer(null, end.get_path())
