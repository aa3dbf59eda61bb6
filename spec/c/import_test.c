#include "files.h"
#include "models.h"

#include "collision/query.h"
#include "import/polygon.h"
#include "import/rig/rigging.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Corner i has the bits of i as its x, y and z. */
static const uint8_t cube[36] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};

static vec3s cube_corner(int i) { return vec3_of(i & 1, i >> 1 & 1, i >> 2 & 1); }

typedef struct CubeLayout {
    int stride, index_size; /* an index size of 0 is no indices */
    const char *nodes, *more;
} CubeLayout;

static void write_cube(const char *path, CubeLayout layout) {
    unsigned char bytes[2048] = {0};
    int count = layout.index_size ? 8 : 36, indices_at = count * layout.stride;
    for (int i = 0; i < count; i++) {
        vec3s corner = cube_corner(layout.index_size ? i : cube[i]);
        memcpy(bytes + i * layout.stride, &corner, sizeof corner);
    }
    for (int i = 0; i < 36; i++) bytes[indices_at + i * layout.index_size] = cube[i];
    write_bytes_to("Cube Data.bin", bytes, sizeof bytes);
    write_text(path,
               "{'asset':{'version':'2.0'},'nodes':[%s],%s"
               "'meshes':[{'primitives':[{'attributes':{'POSITION':0}%s}]}],"
               "'buffers':[{'uri':'Cube%%20Data.bin','byteLength':2048}],"
               "'bufferViews':[{'buffer':0,'byteLength':%d,'byteStride':%d},"
               "{'buffer':0,'byteOffset':%d,'byteLength':144}],"
               "'accessors':[{'bufferView':0,'componentType':5126,'count':%d,'type':'VEC3'},"
               "{'bufferView':1,'componentType':%d,'count':36,'type':'SCALAR'}]}",
               layout.nodes ? layout.nodes : "{'mesh':0}", layout.more ? layout.more : "",
               layout.index_size ? ",'indices':1" : "", indices_at, layout.stride, indices_at,
               count,
               layout.index_size == 4   ? 5125
               : layout.index_size == 2 ? 5123
                                        : 5121);
}

/* Both the winding and the normals of a box face away from its middle, once `pose` has moved it. */
static void assert_outward(const Model *model, mat4s pose) {
    ModelVertex vertices[36];
    uint32_t indices[36];
    assert_int_equal(model->indices.count, 36);
    assert_in_range(model_shaded_vertex_count(model), 8, 36);
    model_shade(model, vertices, indices);
    for (const uint32_t *at = indices; at < indices + 36; at += 3) {
        vec3s a = glms_mat4_mulv3(pose, vertices[at[0]].position, 1);
        vec3s b = glms_mat4_mulv3(pose, vertices[at[1]].position, 1);
        vec3s c = glms_mat4_mulv3(pose, vertices[at[2]].position, 1);
        vec3s outward = glms_vec3_sub(a, glms_vec3_center(model->min, model->max));
        vec3s face = glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
        assert_true(glms_vec3_dot(face, outward) > 0);
        assert_true(glms_vec3_dot(glms_mat4_mulv3(pose, vertices[*at].normal, 0), outward) > 0);
    }
}

static void assert_box(const char *path, vec3s min, vec3s max, double tolerance) {
    Model *model = load(path);
    assert_vector_near(model->min, min, tolerance);
    assert_vector_near(model->max, max, tolerance);
    assert_outward(model, glms_mat4_identity());
    model_release(model);
}

static void a_mirrored_node_keeps_its_faces_outward(void **state) {
    (void)state;
    write_cube("mirror.gltf",
               (CubeLayout){12, 2,
                            "{'translation':[10,0,0],'scale':[-2,1,1],'children':[1]},"
                            "{'translation':[1,0,0],'mesh':0}",
                            NULL});
    assert_box("mirror.gltf", vec3_of(6, 0, 0), vec3_of(8, 1, 1), 0);
    write_cube(
        "matrix.gltf",
        (CubeLayout){12, 2, "{'matrix':[0,1,0,0, 1,0,0,0, 0,0,3,0, 5,0,0,1],'mesh':0}", NULL});
    assert_box("matrix.gltf", vec3_of(5, 0, 0), vec3_of(6, 1, 3), 1e-5);
}

static void a_mirrored_part_of_a_rig_keeps_its_faces_outward(void **state) {
    (void)state;
    write_cube("glove.gltf", (CubeLayout){12, 2, "{'scale':[-1,1,1],'mesh':0}", NULL});
    Model *model;
    RigDef def = {.path = "glove.gltf", .scale = 1};
    assert_int_equal(model_load_rigged(NULL, &def, &model, NULL, 0), GAIT_OK);
    mat4s joints[2], skin[1];
    skeleton_matrices(&model->rig.skeleton, NULL, joints);
    model_skin_matrices(model, joints, skin);
    assert_outward(model, skin[0]);
    model_release(model);
}

static void primitives_that_share_an_accessor_keep_only_their_own_vertices(void **state) {
    (void)state;
    struct {
        float positions[7][3];
        uint8_t indices[8];
    } buffer = {{{NAN}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 2}, {1, 0, 2}, {0, 3, 2}},
                {3, 1, 2, 0, 4, 5, 6, 0}};
    write_bytes_to("shared.bin", &buffer, sizeof buffer);
    write_text("shared.gltf",
               "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],'meshes':[{'primitives':["
               "{'attributes':{'POSITION':0},'indices':1},{'attributes':{'POSITION':0},'indices':2}"
               "]}],'buffers':[{'uri':'shared.bin','byteLength':92}],"
               "'bufferViews':[{'buffer':0,'byteLength':92}],'accessors':["
               "{'bufferView':0,'componentType':5126,'count':7,'type':'VEC3'},"
               "{'bufferView':0,'byteOffset':84,'componentType':5121,'count':3,'type':'SCALAR'},"
               "{'bufferView':0,'byteOffset':88,'componentType':5121,'count':3,'type':'SCALAR'}]}");
    Model *model = load("shared.gltf");
    assert_int_equal(model->vertices.count, 6);
    assert_vector_near(model_corner(model, 0), vec3_of(0, 1, 0), 0);
    assert_vector_near(model_corner(model, 5), vec3_of(0, 3, 2), 0);
    model_release(model);
}

static void every_buffer_layout_gives_the_same_triangles(void **state) {
    (void)state;
    for (int stride = 12; stride <= 32; stride += 20) {
        for (int index_size = 0; index_size <= 4; index_size += index_size ? index_size : 1) {
            write_cube("cube.gltf", (CubeLayout){stride, index_size, NULL, NULL});
            Model *model = load("cube.gltf");
            assert_int_equal(model->indices.count, 36);
            for (size_t i = 0; i < 36; i++)
                assert_vector_near(model_corner(model, i), cube_corner(cube[i]), 0);
            model_release(model);
        }
    }
}

static void nodes_keep_their_names_and_extras(void **state) {
    (void)state;
    write_cube("door.gltf",
               (CubeLayout){12, 1, "{'name':'Door','extras':{'layer':'water'},'mesh':0}", NULL});
    Model *model = load("door.gltf");
    const Joint *node = &model->rig.skeleton.items[model->parts.items[0].node];
    assert_string_equal(node->name, "Door");
    assert_string_equal(node->extras, "{\"layer\":\"water\"}");
    model_release(model);
}

static bool ray_down_hits(const Model *model, double x, double z) {
    Body body = body_default();
    body.id = 1;
    body.shape = BODY_MESH;
    assert_int_equal(model_collision_mesh(model, 1, &body.mesh), GAIT_OK);
    Space *space = space_create();
    assert_int_equal(space_add(space, &body), GAIT_OK);
    Hit hit;
    bool found = space_cast_ray(space, (Point){x, 1, z}, vec3_of(0, -1, 0), 2,
                                (Filter){.layers = ~0u, .solids = true}, &hit);
    space_destroy(space);
    mesh_release(body.mesh);
    return found;
}

static void a_concave_face_is_cut_inside_its_outline(void **state) {
    (void)state;
    write_text("ell.obj", "v 2 0 1\nv 1 0 1\nv 1 0 2\nv 0 0 2\nv 0 0 0\nv 2 0 0\n"
                          "f -6 -5 -4 -3 -2 -1\nv 9 9 9\nv 8 8 8\n");
    Model *model = load("ell.obj");
    assert_int_equal(model->indices.count, 12);
    double area = 0;
    for (size_t i = 0; i < 12; i += 3) {
        assert_true(model_face_vector(model, i).y < 0);
        area -= model_face_vector(model, i).y / 2;
    }
    assert_near(area, 3, 1e-6);
    assert_false(ray_down_hits(model, 1.3, 1.3));
    assert_true(ray_down_hits(model, 0.5, 1.5));
    model_release(model);
}

/* Every skyline of four columns, each from 1 to 3 high, starting from each of its corners. */
static void a_floor_plan_keeps_its_area(void **state) {
    (void)state;
    for (int plan = 0; plan < 81 * 10; plan++) {
        ModelVertex vertices[10] = {[8].position = {{4, 0, 0}}};
        unsigned corners[10];
        uint32_t indices[24];
        double expected = 0, area = 0;
        for (int i = 0, digits = plan; i < 4; i++, digits /= 3) {
            vertices[2 * i].position = vec3_of(i, 0, 1 + digits % 3);
            vertices[2 * i + 1].position = vec3_of(i + 1, 0, 1 + digits % 3);
            expected += 1 + digits % 3;
        }
        for (int i = 0; i < 10; i++) corners[i] = (i + plan / 81) % 10;
        polygon_triangulate(vertices, corners, 10, indices);
        for (const uint32_t *at = indices; at < indices + 24; at += 3) {
            vec3s a = vertices[at[0]].position;
            area += fabsf(glms_vec3_cross(glms_vec3_sub(vertices[at[1]].position, a),
                                          glms_vec3_sub(vertices[at[2]].position, a))
                              .y) /
                    2;
        }
        assert_near(area, expected, 1e-6);
    }
}

static void obj_text_reads_the_same_however_it_was_saved(void **state) {
    (void)state;
    static const char *const breaks[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < COUNT_OF(breaks); i++) {
        const char *n = breaks[i];
        write_text(
            "Würfel eins.OBJ",
            "\xEF\xBB\xBFv -0.5 -0.5 -0.5%s  v\t+0.5  -.5 -5e-1 # note%s%sv -0.5 5e-1 \\%s-0.5%s"
            "v 0.5 0.5 -0.5 %sv -0.5 -0.5 0.5%sv 0.5 -0.5 0.5%sv -0.5 0.5 0.5%s"
            "v 0.5 0.5 +5E-01%smtllib absent.mtl%sf 1 3 4 2%sf 5 6 \\ %s 8 7%sf 1 2 6 5%s"
            "\tf 3 7 8 4%sf 1 5 7 3%sf 2 4 8 6",
            n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n);
        assert_box("Würfel eins.OBJ", vec3_of(-0.5f, -0.5f, -0.5f), vec3_of(0.5f, 0.5f, 0.5f), 0);
    }
}

static void each_way_of_writing_an_obj_statement_gives_the_same_triangle(void **state) {
    (void)state;
    static const char *const ways[][2] = {
        {"v .5 0 7.", "f 1 2 3"},
        {"V 0.5 0 7", "F 1 2 3"},
        {"v 0.5 0 7 1 1 1 1", "f +1 +2 +3"},
        {"\xEF\xBB\xBFv 5e-1 0 7 1", "f 1// 2// 3//"},
        {"v\xC2\xA0+.5 0 7", "vn -nan(ind) 1.#INF\nf 1/0/1 2/0/1 3/0/1"},
        {"v 0.5 0 7", "vt .5\nvn 0 1 0\nf 1/1/1 -3/-1/-1 3/1/1"},
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        write_text("one.obj", "# one\n%s\nv 1 0 0\nv 0 1 0\nv 9 9 9\n%s\n", ways[i][0], ways[i][1]);
        Model *model = load("one.obj");
        assert_int_equal(model->indices.count, 3);
        assert_vector_near(model_corner(model, 0), vec3_of(0.5f, 0, 7), 0);
        assert_vector_near(model_corner(model, 1), vec3_of(1, 0, 0), 0);
        assert_vector_near(model_corner(model, 2), vec3_of(0, 1, 0), 0);
        model_release(model);
    }
}

static void a_material_finds_an_image_named_the_windows_way(void **state) {
    (void)state;
    mkdir("art", 0700);
    mkdir("art/maps", 0700);
    write_text("art/maps/red.ppm", "P6 1 1 255\n\xFF\x01\x02");
    write_text("art/wall.mtl", "newmtl red\r\nmap_Kd Maps\\RED.ppm\r\n");
    write_text("art/wall.obj", "mtllib Wall.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    Model *model = load("art/wall.obj");
    int32_t image = model->materials.items[model->parts.items[0].material].image;
    assert_int_not_equal(image, NO_IMAGE);
    int width, height;
    unsigned char *pixels = model_image_decode(&model->images.items[image], &width, &height);
    assert_memory_equal(pixels, "\xFF\x01\x02\xFF", 4);
    memory_free(pixels);
    model_release(model);
}

static const ModelMaterial *material_of(const Model *model, size_t part) {
    return &model->materials.items[model->parts.items[part].material];
}

/* Snapshots know a mesh by these. The first two are each a bit from the nearest float. */
static void obj_numbers_keep_their_bits(void **state) {
    (void)state;
    write_text("bits.obj", "v 1.57 9e-3 -5098.803\nv 4 0 0 2\nv 0 1 0\nf 1 2 3\n");
    Model *model = load("bits.obj");
    assert_vector_near(model_corner(model, 0), vec3_of(1 + 0.57f, 9 * 1e-3f, -5098.803f), 0);
    assert_vector_near(model_corner(model, 1), vec3_of(4, 0, 0), 0);
    model_release(model);
}

/* The hash is the one that snapshots of format 1 have for this file. */
static void turned_gltf_nodes_keep_their_bits(void **state) {
    (void)state;
    const char *nodes =
        "{'rotation':[0.1,0.7,-0.3,0.6],'translation':[1.1,2.2,3.3],'scale':[3,0.7,1.9],"
        "'children':[1]},"
        "{'matrix':[0,0.6,0.8,0, 0,-2.4,1.8,0, 1.7,0,0,0, 0.3,0.1,9,1],'children':[2]},"
        "{'rotation':[0.33,0.21,0.87,-0.29],'mesh':0}";
    write_cube("turned.gltf", (CubeLayout){12, 2, nodes, NULL});
    Model *model = load("turned.gltf");
    Mesh *mesh;
    assert_int_equal(model_collision_mesh(model, 1, &mesh), GAIT_OK);
    assert_int_equal(mesh_hash(mesh), 0xB3FEBC20362296FE);
    mesh_release(mesh);
    model_release(model);
}

static void obj_triangles_keep_their_order(void **state) {
    (void)state;
    write_text("order.obj", "v 1 0 0\nv 2 0 0\nv 3 0 0\nv 4 0 0\nv 0 1 0\nv 0 0 1\n"
                            "o Wall 1\nusemtl a\nf 1 5 6\no Floor\nusemtl b\nf 3 5 6\n"
                            "o Wall 2\nusemtl a\nf 2 5 6\no Roof\nf 4 5 6\n");
    Model *model = load("order.obj");
    for (int i = 0; i < 4; i++) assert_near(model_corner(model, 3 * i).x, i + 1, 0);
    model_release(model);
}

static void only_obj_vertices_with_a_colour_are_coloured(void **state) {
    (void)state;
    for (int red = 1; red <= 255; red += 254) {
        write_text("red.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0 %d 0 0\nf 1 2 3\n", red);
        Model *model = load("red.obj");
        assert_memory_equal(model->vertices.items[0].color, "\xFF\xFF\xFF\xFF", 4);
        assert_memory_equal(model->vertices.items[2].color, "\xFF\0\0\xFF", 4);
        model_release(model);
    }
}

static void mtl_gives_colour_and_opacity_however_it_is_written(void **state) {
    (void)state;
    static const struct {
        const char *text;
        float green, alpha;
    } cases[] = {{"Kd 1 0.5 0", 0.5f, 1},
                 {"\tKD 1 0,5 0\rD 0.25", 0.5f, 0.25f},
                 {"Kd .5\nTr 0.75", 0.5f, 0.25f},
                 {"Kd nan\nd 1\nTr 0.5", 0.6f, 1},
                 {"Tr 1\nmap_Kd -s 2 2 1 -clamp on no such.png", 0.6f, 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("my paints.mtl", "\xEF\xBB\xBFnewmtl old paint\n%s\nnewmtl old\nKd 0",
                   cases[i].text);
        write_text("painted.obj",
                   "mtllib my paints.mtl\nusemtl old paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        Model *model = load("painted.obj");
        assert_near(material_of(model, 0)->color[1], cases[i].green, 1e-6);
        assert_near(material_of(model, 0)->color[3], cases[i].alpha, 1e-6);
        assert_int_equal(material_of(model, 0)->alpha_mode,
                         cases[i].alpha < 1 ? ALPHA_BLEND : ALPHA_OPAQUE);
        model_release(model);
    }
}

/* One red pixel, in base64. */
#define RED_WEBP "UklGRhwAAABXRUJQVlA4TA8AAAAvAAAAAAcQ/Y/+ByKi/wEA"

/* Its third corner is at (0, 1) in its image. */
static Model *load_triangle_of(const char *material) {
    static const float numbers[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1};
    write_bytes_to("triangle.bin", numbers, sizeof numbers);
    write_text(
        "triangle.gltf",
        "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],'materials':[%s],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],"
        "'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}],"
        "'images':[{'uri':'data:image/webp;base64,%s'}],"
        "'buffers':[{'uri':'triangle.bin','byteLength':60}],"
        "'bufferViews':[{'buffer':0,'byteLength':60}],'accessors':["
        "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
        "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC2'}]}",
        material, RED_WEBP);
    return load("triangle.gltf");
}

static void gltf_materials_give_their_colour_and_opacity(void **state) {
    (void)state;
    static const struct {
        const char *json;
        float green, alpha;
        AlphaMode mode;
    } cases[] = {
        {"{'pbrMetallicRoughness':{'baseColorFactor':[1,0.5,0,0]}}", 0.5f, 1, ALPHA_OPAQUE},
        {"{'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[1,0,0,0]}}", 0, 0,
         ALPHA_BLEND},
        {"{'alphaMode':'MASK','extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':"
         "[1,0,0,0.5]}}}",
         0, 0.5f, ALPHA_MASK},
        {"{'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}}", 1, 0.25f,
         ALPHA_BLEND}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Model *model = load_triangle_of(cases[i].json);
        assert_near(material_of(model, 0)->color[1], cases[i].green, 0);
        assert_near(material_of(model, 0)->color[3], cases[i].alpha, 0);
        assert_int_equal(material_of(model, 0)->alpha_mode, cases[i].mode);
        model_release(model);
    }
}

static void an_embedded_webp_is_decoded_and_placed_by_its_transform(void **state) {
    (void)state;
    static const char *const forms[][2] = {
        {"'pbrMetallicRoughness':{'baseColorTexture':", "}"},
        {"'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseTexture':", "}}"}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        char material[256];
        snprintf(material, sizeof material,
                 "{%s{'index':0,'extensions':{'KHR_texture_transform':"
                 "{'offset':[1,0],'scale':[1,3],'rotation':1.5707963}}}%s}",
                 forms[i][0], forms[i][1]);
        Model *model = load_triangle_of(material);
        assert_near(model->vertices.items[2].uv[0], 4, 1e-5);
        assert_near(model->vertices.items[2].uv[1], 0, 1e-5);
        assert_int_equal(material_of(model, 0)->image, 0);
        int width, height;
        unsigned char *pixels = model_image_decode(model->images.items, &width, &height);
        assert_memory_equal(pixels, "\xFF\0\0\xFF", 4);
        memory_free(pixels);
        model_release(model);
    }
}

static void a_vrm_faces_as_gltf_does_whatever_its_version(void **state) {
    (void)state;
    write_cube("old.VRM", (CubeLayout){12, 2, NULL, "'extensions':{'VRM':{'specVersion':'0.0'}},"});
    assert_box("old.VRM", vec3_of(-1, 0, -1), vec3_of(0, 1, 0), 0);
    write_cube("new.vrm",
               (CubeLayout){12, 2, NULL, "'extensions':{'VRMC_vrm':{'specVersion':'1.0'}},"});
    assert_box("new.vrm", vec3_of(0, 0, 0), vec3_of(1, 1, 1), 0);
}

static void a_load_lists_the_files_that_it_looked_for_even_if_it_fails(void **state) {
    (void)state;
    write_text("Listed.mtl", "newmtl a\nmap_Kd absent.png\n");
    write_text("listed.obj", "mtllib listed.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_cube("early.gltf", (CubeLayout){12, 1, NULL, NULL});
    remove("Cube Data.bin");
    ModelFiles files = {0};
    assert_int_equal(model_load(&files, "listed.obj", NULL, NULL, 0), GAIT_OK);
    assert_int_equal(model_load(&files, "early.gltf", NULL, NULL, 0), GAIT_BAD_DATA);
    const char *const expected[] = {"Listed.mtl", "absent.png", "Cube Data.bin"};
    assert_int_equal(files.named.count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(files.named.items[i], expected[i]);
    model_files_free(&files);
}

static void a_prop_follows_its_joint_at_its_own_size(void **state) {
    (void)state;
    const char *nodes = "{'name':'hand','translation':[0,100,50],'mesh':0}";
    write_cube("body.gltf", (CubeLayout){12, 2, nodes, NULL});
    write_text("blade.obj", "v 0 0 0\nv 0 0 1\nv 0 1 0\nf 1 2 3\n");
    JointAttachment blade = {"blade.obj", "hand", transform_identity()};
    blade.place.translation.y = 0.25f;
    RigDef def = {.path = "body.gltf", .scale = 0.01f, .props = &blade, .prop_count = 1};
    Model *model;
    assert_int_equal(model_load_rigged(NULL, &def, &model, NULL, 0), GAIT_OK);

    Transform pose[] = {model->rig.skeleton.items[0].rest, model->rig.skeleton.items[1].rest};
    pose[1].translation.y = 200;
    mat4s joints[2], skin[MODEL_MAX_BINDINGS];
    skeleton_matrices(&model->rig.skeleton, pose, joints);
    model_skin_matrices(model, joints, skin);
    const ModelVertex *tip = &model->vertices.items[model->indices.items[36 + 1]];
    assert_near(tip->weights[0], 1, 0);
    assert_vector_near(glms_mat4_mulv3(skin[tip->bindings[0]], tip->position, 1),
                       vec3_of(0, 2.25f, -1.5f), 1e-5);
    model_release(model);
}

static void a_bad_file_is_refused_with_its_name_and_the_cause(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"empty.glb", "", "is empty"},
        {"notes.txt", "hello", "must be a .gltf"},
        {"wide.obj", "\xFF\xFEv", "UTF-16"},
        {"pointer.glb", "version https://git-lfs.github.com/spec/v1", "Git LFS"},
        {"words.obj", "once upon a time", "no faces"},
        {"short.obj", "v 0 0 0\nv 1 0\nv 0 1 0\nf 1 2 3", "line 2: a vertex needs three"},
        {"comma.obj", "\nv 0,5 0 0", "line 2: write numbers with a point"},
        {"nan.obj", "v nan 0 0", "line 1: a vertex has something other"},
        {"joined.obj", "v 1-2 0 0", "line 1: a vertex has something other"},
        {"power.obj", "v e5 0 0", "line 1: a vertex has something other"},
        {"corner.obj", "v 0 0 0\nf 1 1 1/2/3/4", "line 2: a face has a corner"},
        {"far.obj", "v 1e30 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3", "further out"},
        {"index.obj", "v 0 0 0\nv 1 0 0\nf 1 2 3\n", "line 3: a face uses vertex 3"},
        {"cut.glb", "glTF\2", "cut short"},
        {"cut.gltf", "{\n'asset':", "line 2"},
        {"old.gltf", "{'asset':{'version':'1.0'}}", "glTF 1.0"},
        {"bare.gltf", "{'asset':{'version':'2.0'}}", "no triangles"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text(cases[i][0], "%s", cases[i][1]);
        assert_refused(cases[i][0], cases[i][2]);
    }
    assert_refused("absent.obj", "no such file");
    mkdir("folder.obj", 0700);
    assert_refused("folder.obj", "a folder");

    char deep[100001] = {0};
    write_text("deep.gltf", "{'extras':%s", (char *)memset(deep, '[', sizeof deep - 1));
    assert_refused("deep.gltf", "nested too deeply");
    write_cube("ring.gltf", (CubeLayout){12, 1, "{'children':[0]}", "'scenes':[{'nodes':[0]}],"});
    assert_refused("ring.gltf", "its own ancestor");
    write_cube("new.gltf", (CubeLayout){12, 1, NULL, "'extensionsRequired':['EXT_future'],"});
    assert_refused("new.gltf", "EXT_future");
    write_cube("nan.gltf", (CubeLayout){12, 1, "{'translation':[ null,1,2],'mesh':0}", NULL});
    assert_refused("nan.gltf", "translation is not a list of numbers");
    write_cube(
        "spin.gltf",
        (CubeLayout){
            12, 1, NULL,
            "'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'Rotation'}}]}],"});
    assert_refused("spin.gltf", "moves 'Rotation'");
    write_cube("idle.gltf",
               (CubeLayout){12, 1, NULL,
                            "'animations':[{'channels':[{'sampler':0,'target':{'node':0}}]}],"});
    assert_refused("idle.gltf", "'path' property is missing");
    write_cube("alone.gltf", (CubeLayout){12, 1, NULL, NULL});
    remove("Cube Data.bin");
    assert_refused("alone.gltf", "Cube Data.bin");
}

static void a_damaged_gltf_loads_or_is_refused(void **state) {
    (void)state;
    write_cube("whole.gltf", (CubeLayout){12, 2, NULL, NULL});
    char whole[1024], damaged[1024], message[512];
    FILE *file = fopen("whole.gltf", "rb");
    size_t size = fread(whole, 1, sizeof whole, file), refused = 0;
    fclose(file);
    for (size_t i = 0; i < 2 * size; i++) {
        memcpy(damaged, whole, size);
        damaged[i / 2] = i % 2 ? '9' : '0';
        write_bytes_to("damaged.gltf", damaged, size);
        Model *model = NULL;
        refused += model_load(NULL, "damaged.gltf", &model, message, sizeof message) != GAIT_OK;
        for (size_t k = 0; model && k < model->indices.count; k++)
            assert_true(model->indices.items[k] < model->vertices.count);
        model_release(model);
    }
    assert_true(refused > size && refused < 2 * size);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mirrored_node_keeps_its_faces_outward),
        cmocka_unit_test(a_mirrored_part_of_a_rig_keeps_its_faces_outward),
        cmocka_unit_test(primitives_that_share_an_accessor_keep_only_their_own_vertices),
        cmocka_unit_test(every_buffer_layout_gives_the_same_triangles),
        cmocka_unit_test(nodes_keep_their_names_and_extras),
        cmocka_unit_test(a_concave_face_is_cut_inside_its_outline),
        cmocka_unit_test(a_floor_plan_keeps_its_area),
        cmocka_unit_test(obj_text_reads_the_same_however_it_was_saved),
        cmocka_unit_test(each_way_of_writing_an_obj_statement_gives_the_same_triangle),
        cmocka_unit_test(a_material_finds_an_image_named_the_windows_way),
        cmocka_unit_test(obj_numbers_keep_their_bits),
        cmocka_unit_test(turned_gltf_nodes_keep_their_bits),
        cmocka_unit_test(obj_triangles_keep_their_order),
        cmocka_unit_test(only_obj_vertices_with_a_colour_are_coloured),
        cmocka_unit_test(mtl_gives_colour_and_opacity_however_it_is_written),
        cmocka_unit_test(gltf_materials_give_their_colour_and_opacity),
        cmocka_unit_test(an_embedded_webp_is_decoded_and_placed_by_its_transform),
        cmocka_unit_test(a_vrm_faces_as_gltf_does_whatever_its_version),
        cmocka_unit_test(a_load_lists_the_files_that_it_looked_for_even_if_it_fails),
        cmocka_unit_test(a_prop_follows_its_joint_at_its_own_size),
        cmocka_unit_test(a_bad_file_is_refused_with_its_name_and_the_cause),
        cmocka_unit_test(a_damaged_gltf_loads_or_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
