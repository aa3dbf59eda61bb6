#include "converter/document.h"

#include "converter/records.h"

#include <algorithm>

namespace {

bool starts_with(std::string_view text, std::string_view prefix) {
    return text.substr(0, prefix.size()) == prefix;
}

/* Text has "Model::NAME". Binary has NAME, a zero byte, a one, and "Model". */
std::string_view bare_name(std::string_view name) {
    constexpr std::string_view prefix = "Model::";
    size_t zero = name.find('\0');
    if (zero != std::string_view::npos) return name.substr(0, zero);
    return starts_with(name, prefix) ? name.substr(prefix.size()) : name;
}

class Reader {
  public:
    explicit Reader(std::string &bytes) : file(bytes) {}

    Document read() {
        for_each_record(file, [this](const Record &record) { visit(record); });
        leave_node();
        gather_bone_offsets();
        return std::move(document);
    }

  private:
    std::string &file;
    Document document;
    std::string_view section;
    FbxNode *node = nullptr;         /* whose records are being read */
    std::string_view rotation_order; /* the key of that node's record of it */
    size_t aliases = 0;

    /* By id. */
    int64_t object = 0; /* whose records are being read */
    std::map<int64_t, std::string> node_keys;
    std::map<int64_t, std::vector<double>> cluster_offsets;
    std::map<int64_t, std::vector<int64_t>> owners, parts;

    char *writable(std::string_view part) { return file.data() + (part.data() - file.data()); }

    /* assimp passes over a property whose key is not P. */
    void hide(std::string_view key) { *writable(key) = 'p'; }

    /* assimp ties bones and curves to nodes by name. A name's length cannot change, so a repeated
     * one becomes a serial number, in bytes above ASCII. */
    void make_unique(std::string_view name) {
        constexpr int max_tries = 128;
        for (int tries = 0; tries < max_tries && document.nodes.count(std::string(name)); tries++) {
            size_t serial = aliases++;
            for (size_t i = 0; i < name.size(); i++, serial >>= 7)
                writable(name)[i] = char(0x80 | (serial & 0x7F));
        }
    }

    void enter_node(const Record &record) {
        std::string_view name = bare_name(record.strings[0]);
        FbxNode entered = {std::string(name), starts_with(record.strings[1], "Limb"), {}, {}};
        make_unique(name);
        node = &(document.nodes[std::string(name)] = entered);
        node_keys[object] = name;
    }

    void leave_node() {
        if (!rotation_order.empty() && property_number(node->properties, "RotationActive", 0) == 0)
            hide(rotation_order);
        rotation_order = {};
        node = nullptr;
    }

    void add_property(const Record &record, Properties &properties) {
        const auto &strings = record.strings;
        properties[std::string(strings[0])] = {std::string(strings[1]), std::string(strings[3]),
                                               std::string(strings.size() > 4 ? strings[4] : ""),
                                               record.numbers};
    }

    void visit_property(const Record &record) {
        std::string_view name = record.strings[0];
        if (node) {
            add_property(record, node->properties);
            if (name == "RotationOrder")
                rotation_order = record.key;
            else if (name != "Lcl Translation" && name != "Lcl Rotation" && name != "Lcl Scaling")
                hide(record.key);
        } else if (section == "GlobalSettings") {
            add_property(record, document.settings);
            if (name != "TimeMode" && name != "CustomFrameRate") hide(record.key);
        }
    }

    /* A bone is part of a cluster, that of a skin, that of a geometry, and that of a node. */
    void gather_bone_offsets() {
        for (const auto &[cluster, offset] : cluster_offsets)
            for (int64_t bone : parts[cluster])
                for (int64_t mesh : owners_of(owners_of(owners[cluster])))
                    if (node_keys.count(bone) && node_keys.count(mesh))
                        document.nodes[node_keys[mesh]].bone_offsets[node_keys[bone]] = offset;
    }

    std::vector<int64_t> owners_of(const std::vector<int64_t> &ids) {
        std::vector<int64_t> all;
        for (int64_t id : ids) all.insert(all.end(), owners[id].begin(), owners[id].end());
        return all;
    }

    void visit_object(const Record &record) {
        if (record.depth == 1 && !record.ids.empty()) object = record.ids[0];
        if (record.depth == 1 && record.key == "Model" && record.strings.size() >= 2)
            enter_node(record);
        if (record.key == "Transform" && record.numbers.size() == matrix_size)
            cluster_offsets[object] = record.numbers;
    }

    void visit(const Record &record) {
        if (record.depth <= 1) leave_node();
        if (record.depth == 0) section = record.key;
        if (record.key == "Creator" && !record.strings.empty())
            document.is_from_blender |= starts_with(record.strings[0], "Blender");
        if (section == "Objects") visit_object(record);
        if (record.key == "C" && record.ids.size() >= 2) {
            owners[record.ids[0]].push_back(record.ids[1]);
            parts[record.ids[1]].push_back(record.ids[0]);
        }
        if (record.key == "P" && record.strings.size() >= 4) visit_property(record);
    }
};

} // namespace

double property_number(const Properties &properties, const char *name, double otherwise) {
    auto found = properties.find(name);
    bool given = found != properties.end() && !found->second.numbers.empty();
    return given ? found->second.numbers[0] : otherwise;
}

Document take_document(std::string &file) { return Reader(file).read(); }
