/* The map of a humanoid's joints that a VRM file holds. */
#include "import/gltf.h"

namespace gltf {
namespace {

using Nodes = std::map<std::string, int>;

Nodes read_bones(const tinygltf::Model &file, bool is_first_version) {
    const tinygltf::Value &vrm = extension(file.extensions, is_first_version ? "VRM" : "VRMC_vrm");
    const tinygltf::Value &bones = member(member(vrm, "humanoid"), "humanBones");
    Nodes nodes;
    for (const std::string &name : bones.Keys())
        nodes[name] = index_or_none(member(bones.Get(name), "node"));
    for (size_t i = 0; i < bones.ArrayLen(); i++) {
        const tinygltf::Value &bone = bones.Get(int(i)), &name = member(bone, "bone");
        if (name.IsString()) nodes[name.Get<std::string>()] = index_or_none(member(bone, "node"));
    }
    return nodes;
}

/* In the order of HumanoidJoint. The spine and the chest follow from the others. */
std::vector<std::string> standard_names(bool is_first_version) {
    std::vector<std::string> names = {"hips", "", "", "neck", "head"};
    for (std::string side : {"left", "right"}) {
        for (const char *bone :
             {"UpperLeg", "LowerLeg", "Foot", "Toes", "Shoulder", "UpperArm", "LowerArm", "Hand"})
            names.push_back(side + bone);
        for (std::string finger : {"Thumb", "Index", "Middle", "Ring", "Little"}) {
            bool starts_in_palm = finger == "Thumb" && !is_first_version;
            names.push_back(side + finger + (starts_in_palm ? "Metacarpal" : "Proximal"));
            names.push_back(side + finger + (starts_in_palm ? "Proximal" : "Intermediate"));
            names.push_back(side + finger + "Distal");
        }
    }
    return names;
}

} // namespace

void read_vrm_joints(Importer *importer, const tinygltf::Model &file,
                     const std::vector<int32_t> &joints) {
    bool is_first_version = file.extensions.count("VRM");
    Nodes nodes = read_bones(file, is_first_version);
    std::vector<std::string> names = standard_names(is_first_version);
    for (size_t i = 0; i < names.size(); i++) {
        auto found = nodes.find(names[i]);
        if (!names[i].empty() && found != nodes.end() && size_t(found->second) < joints.size())
            importer->stated_joints[i] = std::max(joints[found->second], 0);
    }
}

} // namespace gltf
