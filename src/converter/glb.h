/* The GLB that is being made, and the stages that fill it. */
#pragma once

#include "converter/spaces.h"

#include <ostream>
#include <tiny_gltf.h>

using Glb = tinygltf::Model;

Glb empty_glb(size_t node_count);

/* Each returns the index of what it added. */
int add_view(Glb &glb, const void *data, size_t size, size_t stride = 0);
int add_accessor(Glb &glb, int view, size_t offset, size_t count, int type, int component);
int add_floats(Glb &glb, const std::vector<float> &floats, int type);

void write_glb(Glb &glb, std::ostream &out);

/* JSON holds only UTF-8. Other text is taken as Latin-1, which older Windows tools write. */
std::string as_utf8(const std::string &text);

/* glTF's node i is node i here. */
struct Conversion {
    const aiScene &scene;
    const Nodes &nodes;
    const Spaces &spaces;
    Glb &glb;
};

/* Where some nodes stand in glTF's scene. */
using Pose = std::map<int, Matrix>;

void add_materials(const Conversion &conversion);

/* Returns the pose in which the bones were bound. */
Pose add_meshes(const Conversion &conversion);

/* A node that is not in `rest` has its transform from the file. */
void add_nodes(const Conversion &conversion, const Pose &rest);
void add_clips(const Conversion &conversion);

/* The properties that a user gave a node, as an object; or nothing, if there are none. */
tinygltf::Value user_properties(const Properties &properties);
