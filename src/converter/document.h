/* What is read from an FBX file without assimp: its settings, its nodes' properties, and its bones'
 * offsets. assimp aborts on some kinds of property, cannot tell a user's from FBX's own, and treats
 * pivots, axes and offsets differently in each version. */
#pragma once

#include <map>
#include <string>
#include <vector>

struct Property {
    std::string type, flags, text;
    std::vector<double> numbers;
};

using Properties = std::map<std::string, Property, std::less<>>;

double property_number(const Properties &properties, const char *name, double otherwise);

/* What FBX calls a model. */
struct FbxNode {
    std::string name;
    bool is_bone = false;
    Properties properties;
    /* From its mesh to each bone, as they were bound: a matrix by columns, by the bone's key. */
    std::map<std::string, std::vector<double>> bone_offsets;
};

struct Document {
    bool is_from_blender = false;
    Properties settings;
    std::map<std::string, FbxNode> nodes; /* by the name that assimp will see */
};

/* Also edits the file in place, so that assimp sees no axes or unit, and nodes that have unique
 * names and a translation, a rotation and a scale alone. */
Document take_document(std::string &file);
