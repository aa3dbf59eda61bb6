"""Has Blender build a level and a rig, and export each in every format and common setting.

    blender -b --factory-startup --python-exit-code 1 -P export.py -- FOLDER

Files are called level-SETTING, curves-SETTING or rig-SETTING. Places are in Blender's axes: (x, y, z) here is
(x, z, -y) in Gait. What is expected of them is in blender_spec.lua.
"""

import math
import sys

import bmesh
import bpy
from mathutils import Matrix, Vector

FOLDER = sys.argv[sys.argv.index("--") + 1]


def start_scene(unit):
    """`unit` is the length of one of Blender's units, in metres."""
    for blocks in (bpy.data.objects, bpy.data.meshes, bpy.data.materials, bpy.data.actions):
        bpy.data.batch_remove(list(blocks))
    bpy.context.scene.unit_settings.scale_length = unit
    bpy.context.scene.render.fps = 30
    bpy.context.scene.frame_start, bpy.context.scene.frame_end = 0, 30


def in_units(metres):
    return Vector(metres) / bpy.context.scene.unit_settings.scale_length


def cube(name="Cube", center=(0, 0, 0), half_size=(1, 1, 1)):
    mesh, shape = bpy.data.meshes.new(name), bmesh.new()
    matrix = Matrix.LocRotScale(in_units(center), None, in_units(half_size))
    bmesh.ops.create_cube(shape, size=2, matrix=matrix)
    shape.to_mesh(mesh)
    return mesh


def add(name, data, at, scale=(1, 1, 1), turn=(0, 0, 0), parent=None, **properties):
    thing = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(thing)
    thing.location, thing.scale, thing.parent = in_units(at), scale, parent
    thing.rotation_euler = [math.radians(degrees) for degrees in turn]
    for key, value in properties.items():
        thing[key] = value
    return thing


def duplicate(thing, at):
    """As Alt+D does: the mesh is shared, and Blender numbers the name."""
    copy = thing.copy()
    bpy.context.scene.collection.objects.link(copy)
    copy.location = in_units(at)


def split_faces(thing):
    """Gives it two materials and a vertex group, by which an OBJ may group its faces."""
    for name in ("Deep Blue", "Foam"):
        thing.data.materials.append(bpy.data.materials.get(name) or bpy.data.materials.new(name))
    thing.data.polygons[2].material_index = 1
    thing.vertex_groups.new(name="Rim").add(list(thing.data.polygons[5].vertices), 1, "REPLACE")
    return thing


def build_meshes():
    """What every format can hold."""
    add("Floor", cube(), (0, 0, -1), scale=(40, 40, 1))
    add("Mirrored", cube(center=(1, 0, 0)), (5, 0, 0), scale=(-1, 1, 2))
    add("Ramp", cube(), (10, 0, 0), turn=(0, 30, 0))
    steps = add("Steps", cube(), (15, 0, 0)).modifiers.new("Array", "ARRAY")
    steps.count, steps.relative_offset_displace = 3, (0, 1, 0.25)
    duplicate(add("Tall Grass-drawonly", cube("Blades"), (20, 0, 1)), (20, 5, 1))
    add("Fence - SolidOnly", cube("Wire_fence"), (25, 0, 2))
    add("Notes-ignore", cube(), (30, 0, 1))
    duplicate(split_faces(add("Mud-friction=0.5-plain", cube(), (-5, 0, 0))), (-5, 5, 0))
    split_faces(add("Rink-layer=thin_ice-friction=0.25", cube("Slab"), (-10, 0, 0.5)))
    split_faces(add("Pool-trigger-layer=water", cube("Basin"), (-15, 0, 1), scale=(1, 2, 3)))
    add("Bog-trigger-state=deep_mud", cube(), (-20, 0, 1), scale=(2, -1, 1))
    add("Well-gravity", cube("Well-gravity"), (-25, 0, 1), scale=(1, 2, 1))
    add("Guard-spawn", cube(), (-30, 2, 1.5))
    tower = add("Tower", cube(), (0, 10, 0), scale=(2, 2, 2), turn=(0, 0, 90))
    add("Bell-trigger", cube(), (2, 0, 1), scale=(0.5, 1, 0.25), parent=tower)


def build_nodes():
    """What OBJ cannot hold: empties, turned boxes, properties, and marks that children take."""
    size = in_units((1, 1, 1))
    add("Player-spawn", None, (1, 2, 0), turn=(0, 0, 90), team="red")
    camp = add("Camp", None, (0, -10, 0), turn=(0, 0, 90))
    add("Scout-spawn", None, (2, 0, 1), turn=(0, 0, 45), parent=camp)
    add("Wall-gravity-weight=1.5", None, (0, 20, 5), scale=size * 2, turn=(0, 90, 0))
    add("Planet-gravity-sphere", None, (0, 30, 20), scale=size * 4)
    add("Gate-trigger", cube(), (10, 20, 1), scale=(3, 1, 2), turn=(0, 0, 30))
    add("Lava", cube(), (20, 20, 0), gait="trigger", gait_layer="fire", heat=2.5)
    hedge = add("Hedge-drawonly", None, (30, 20, 0))
    add("Bush", cube(), (0, 0, 1), parent=hedge)


def build_curves():
    """A bent Bézier curve, a circle, and a line of empties."""
    bpy.ops.curve.primitive_bezier_circle_add(radius=3, location=(0, 0, 9))
    bpy.context.object.name = "Loop-spline"
    bpy.ops.curve.primitive_bezier_curve_add(location=(5, 2, 9), rotation=(0, 0, math.pi / 2))
    bpy.context.object.name = "Rail-spline"
    add("Floor", cube(), (0, 0, -1))
    line = add("Line-spline-straight=true", None, (0, 0, 5))
    first = add("Empty", None, (0, 0, 0), parent=line)
    for step in range(1, 12):
        duplicate(first, (step, 0, 0))


def build_instance():
    """An instance of a collection, whose object is not in the scene itself."""
    kit = bpy.data.collections.new("Kit")
    crate = add("Crate-layer=crates", cube(), (0, 0, 1))
    bpy.context.scene.collection.objects.unlink(crate)
    kit.objects.link(crate)
    stack = add("Stack", None, (0, -20, 0))
    stack.instance_type, stack.instance_collection = "COLLECTION", kit


def build_rig():
    """In its one second, the clip carries the hips 1.5 m forward and bends the spine 90° forward."""
    armature = add("Armature", bpy.data.armatures.new("Armature"), (0, 0, 0))
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    bone = None
    for name, height in (("hips", 1), ("spine", 1.25), ("head", 1.5)):
        parent, bone = bone, armature.data.edit_bones.new(name)
        bone.head, bone.tail = in_units((0, 0, height)), in_units((0, 0, height + 0.25))
        bone.parent = parent
    bpy.ops.object.mode_set(mode="OBJECT")

    body = cube(center=(0, -0.1, 0.9), half_size=(0.3, 0.2, 0.9))
    skin = add("Body", body, (0, 0, 0), parent=armature)
    skin.modifiers.new("Armature", "ARMATURE").object = armature
    for name, is_high in (("hips", False), ("head", True)):
        corners = [corner.index for corner in body.vertices if (corner.co.z > 0.5) == is_high]
        skin.vertex_groups.new(name=name).add(corners, 1, "REPLACE")

    hips, spine = armature.pose.bones["hips"], armature.pose.bones["spine"]
    spine.rotation_mode = "XYZ"
    for frame in (30, 0):
        hips.location = in_units((0, 0, 1.5 * frame / 30))
        spine.rotation_euler = (math.radians(90) * frame / 30, 0, 0)
        hips.keyframe_insert("location", frame=frame)
        spine.keyframe_insert("rotation_euler", frame=frame)
    for curve in armature.animation_data.action.fcurves:
        for key in curve.keyframe_points:
            key.interpolation = "LINEAR"
    bpy.context.scene.frame_set(0)


def export(operator, kind, always, settings):
    for name, options in settings.items():
        operator(filepath=f"{FOLDER}/{kind}-{name}", **{**always, **options})


def export_gltf(kind, settings):
    export(bpy.ops.export_scene.gltf, kind, dict(export_extras=True, export_apply=True), settings)


def export_fbx(kind, settings):
    export(bpy.ops.export_scene.fbx, kind, dict(use_custom_props=True), settings)


def export_obj(settings):
    export(bpy.ops.wm.obj_export, "level", {}, settings)


def export_legacy_obj(settings):
    """Blender 4 has dropped this exporter."""
    if "obj" in dir(bpy.ops.export_scene):
        export(bpy.ops.export_scene.obj, "level", {}, settings)


GLTF = {
    "default.glb": {},
    "separate.gltf": dict(export_format="GLTF_SEPARATE"),
    "no_normals.glb": dict(export_normals=False, export_materials="NONE"),
}
FBX = {
    "default.fbx": {},
    "scale_units.fbx": dict(apply_scale_options="FBX_SCALE_UNITS"),
    "scale_custom.fbx": dict(apply_scale_options="FBX_SCALE_CUSTOM"),
    "scale_all.fbx": dict(apply_scale_options="FBX_SCALE_ALL"),
    "z_up.fbx": dict(axis_up="Z", axis_forward="Y"),
    "z_forward.fbx": dict(axis_forward="Z"),
    "x_forward_z_up.fbx": dict(axis_up="Z", axis_forward="X"),
    "no_space_transform.fbx": dict(use_space_transform=False, axis_up="Z", axis_forward="Y"),
    "triangles.fbx": dict(use_triangles=True),
}
FBX_CENTIMETRES = {
    "centimetres.fbx": {},
    "centimetres_scale_all.fbx": dict(apply_scale_options="FBX_SCALE_ALL"),
}

start_scene(1)
build_meshes()
build_instance()
export_obj(
    {
        "default.obj": {},
        "bare.obj": dict(export_uv=False, export_normals=False, export_materials=False),
        "triangles.obj": dict(export_triangulated_mesh=True, export_smooth_groups=True),
        "object_groups.obj": dict(export_object_groups=True),
        "material_groups.obj": dict(export_material_groups=True),
        "vertex_groups.obj": dict(export_vertex_groups=True),
        "all_groups.obj": dict(
            export_object_groups=True, export_material_groups=True, export_vertex_groups=True
        ),
    }
)
export_legacy_obj(
    {
        "legacy.obj": {},
        "legacy_triangles.obj": dict(use_triangles=True, use_smooth_groups=True),
        "legacy_object_groups.obj": dict(use_blen_objects=False, group_by_object=True),
        "legacy_material_groups.obj": dict(group_by_material=True),
        "legacy_vertex_groups.obj": dict(use_vertex_groups=True),
        "legacy_all_groups.obj": dict(
            use_blen_objects=False, group_by_object=True, group_by_material=True, use_vertex_groups=True
        ),
    }
)
build_nodes()
export_gltf("level", GLTF)
export_fbx("level", {**FBX, "apply_transform.fbx": dict(bake_space_transform=True)})

start_scene(0.01)
build_meshes()
build_instance()
export_obj({"centimetres.obj": dict(global_scale=0.01)})
build_nodes()
export_fbx("level", FBX_CENTIMETRES)

start_scene(1)
build_curves()
export_gltf("curves", {"edges.glb": dict(use_mesh_edges=True)})
bpy.data.objects["Line-spline-straight=true"].name = "Line"
export(bpy.ops.wm.obj_export, "curves", {}, {"edges.obj": {}})
bpy.data.objects["Line"].name = "Line-spline-straight=true"
bpy.data.batch_remove([bpy.data.objects["Loop-spline"], bpy.data.objects["Rail-spline"]])
export_fbx("curves", {"empties.fbx": {}})

start_scene(1)
build_rig()
export_gltf(
    "rig",
    {
        **GLTF,
        "keys.glb": dict(export_force_sampling=False),
        "deform_bones.glb": dict(export_def_bones=True, export_all_influences=True),
    },
)
export_fbx(
    "rig",
    {
        **FBX,
        "no_leaf_bones.fbx": dict(add_leaf_bones=False, use_armature_deform_only=True),
        "bones_along_x.fbx": dict(primary_bone_axis="X", secondary_bone_axis="-Y"),
        "scene_clip.fbx": dict(bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False),
        "apply_transform.fbx": dict(bake_space_transform=True),
    },
)

start_scene(0.01)
build_rig()
export_fbx("rig", FBX_CENTIMETRES)
