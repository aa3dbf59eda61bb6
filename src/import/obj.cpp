/* Vertices, faces, objects and groups. An object is a node, and its groups are its children. */
#include "import/obj.h"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <set>

namespace obj {
namespace {

constexpr uint32_t none = UINT32_MAX;
constexpr size_t max_libraries = 1000; /* each costs a search of the folder */

struct Point {
    vec3s position;
    std::optional<vec3s> color;
};

/* Indices from 0, or `none`. They may name what comes later in the file. */
struct Corner {
    uint32_t point, uv, normal;
};

/* Faces in a row that have the same node and material. */
struct Run {
    int32_t node;
    Text material;
    size_t rank;
    std::vector<Corner> corners;
    std::vector<uint16_t> face_sizes;
};

[[noreturn]] void fail_at(size_t line, const std::string &cause) {
    throw std::runtime_error("line " + std::to_string(line) + ": " + cause);
}

/* Snapshots know a mesh by its triangles in order, so the order is fixed for good. It is the
 * file's, but for one case: an object that starts with the same word as an earlier one is put with
 * that one from its first change of material. */
class Ranks {
  public:
    size_t rank_face() {
        has_faces = true;
        return of_faces;
    }

    void start_object(Text name) {
        auto found = by_name.find(name.substr(0, name.find(' ')));
        if (found == by_name.end())
            add_rank(name.substr(0, name.find(' ')));
        else
            of_name = found->second;
    }

    void start_group(Text name) {
        if (name != group) add_rank(name);
        group = name;
    }

    void use_material(Text name) {
        if (has_faces && !material.empty() && name != material) {
            of_faces = of_name;
            has_faces = false;
        }
        material = name;
    }

  private:
    std::map<Text, size_t> by_name;
    size_t last = 0, of_name = 0, of_faces = 0;
    Text group, material;
    bool has_faces = false;

    void add_rank(Text name) {
        of_name = of_faces = ++last;
        by_name.emplace(name, last);
        has_faces = false;
    }
};

class Reader {
  public:
    Reader(Importer *into, Bytes file) : importer(into), statement(file) {
        Text text(reinterpret_cast<const char *>(file.data), file.size);
        Text heading = text.substr(0, text.find_first_of("\r\n"));
        is_from_blender = heading.find("# Blender") != Text::npos;
        bool is_legacy = is_from_blender && heading.find("OBJ File") != Text::npos;
        importer->model->naming = is_legacy ? NAMING_OBJ_WITH_MESH : NAMING_OBJ;
    }

    void read() {
        while (statement.next()) read_statement();
        if (runs.empty()) throw std::runtime_error("it has no faces");
        if (points_needed > points.size())
            fail_at(neediest_line, "a face uses vertex " + std::to_string(points_needed) +
                                       ", but there are only " + std::to_string(points.size()));
        std::stable_sort(runs.begin(), runs.end(),
                         [](const Run &a, const Run &b) { return a.rank < b.rank; });
        for (const Run &run : runs) add_part(run);
    }

  private:
    Importer *importer;
    Statements statement;
    bool is_from_blender;

    std::vector<Point> points;
    std::vector<vec2s> uvs;
    std::vector<vec3s> normals;
    std::vector<Run> runs;
    float brightest = 1; /* of the points' colours */
    size_t triangle_count = 0, points_needed = 0, neediest_line = 0;

    /* What the next face belongs to. A group becomes a node with its first face. */
    int32_t object = 0, node = 0;
    Text group, material;
    bool is_group_new = false, has_named_object = false;
    Ranks ranks;

    std::set<Text> libraries;
    size_t library_words = 0;
    Materials materials;
    std::map<Text, int32_t> material_numbers; /* of those that the model has been given */

    [[noreturn]] void fail(const std::string &cause) const { fail_at(statement.line(), cause); }

    /* Free-form curves and the like have no surface. */
    void read_statement() {
        Text keyword = statement.keyword(), rest = statement.rest();
        if (keyword == "v") {
            read_point();
        } else if (keyword == "f") {
            read_face();
        } else if (keyword == "l") {
            read_line();
        } else if (keyword == "vt") {
            uvs.push_back({{take_number(), take_number()}});
        } else if (keyword == "vn") {
            normals.push_back({{take_number(), take_number(), take_number()}});
        } else if (keyword == "o" && !rest.empty()) {
            ranks.start_object(rest);
            start_object(rest);
            has_named_object = true;
        } else if (keyword == "g") {
            ranks.start_group(rest);
            is_group_new |= rest != group;
            group = rest;
        } else if (keyword == "usemtl") {
            ranks.use_material(rest);
            material = rest;
        } else if (keyword == "mtllib" && libraries.insert(rest).second) {
            library_words += 1 + std::count(rest.begin(), rest.end(), ' ');
            if (library_words > max_libraries)
                fail("it names more than " + std::to_string(max_libraries) + " material files");
            ranks.use_material(read_libraries(importer, rest, materials));
        }
    }

    int32_t add_node(Text name, int32_t parent) {
        Transform rest = transform_identity();
        require(import_add_joint(importer, std::string(name).c_str(), nullptr, parent, &rest));
        return int32_t(importer->model->rig.skeleton.count) - 1;
    }

    /* Blender names no material for an object that has none, and does not mean the last to go on.
     */
    void start_object(Text name) {
        node = object = add_node(name, 0);
        group = {};
        is_group_new = false;
        if (is_from_blender) material = {};
    }

    /* Of a normal or a place in an image. These change only how a surface looks, and exporters
     * write NaN there in many ways, so what is missing or is no number is zero. */
    float take_number() {
        float number = number_of(statement.take_word()).value_or(0);
        return std::isfinite(number) ? number : 0;
    }

    /* A fourth number is a weight, which only curves use. Three more are a colour, and one after
     * those is its alpha. */
    void read_point() {
        /* Told to write objects as groups, Blender puts such a group ahead of its vertices. */
        if (is_from_blender && is_group_new && !has_named_object) {
            importer->model->naming = NAMING_OBJ_WITH_MESH;
            start_object(group);
        }
        float numbers[7];
        size_t count = 0;
        for (; !statement.rest().empty(); count++) {
            Text word = statement.take_word();
            std::optional<float> number = number_of(word);
            if (!number)
                fail(word.find(',') != Text::npos ? "write numbers with a point, not a comma"
                                                  : "a vertex has something other than a number");
            if (count < COUNT_OF(numbers)) numbers[count] = *number;
        }
        if (count < 3 || count == 5 || count > COUNT_OF(numbers))
            fail("a vertex needs three coordinates");
        points.push_back({vec3_of(numbers[0], numbers[1], numbers[2]), {}});
        if (count < 6) return;
        points.back().color = vec3_of(numbers[3], numbers[4], numbers[5]);
        brightest = std::max({brightest, numbers[3], numbers[4], numbers[5]});
    }

    /* One of a corner's three. A negative index counts back from the newest of `count`. */
    static uint32_t take_index(Text &corner, size_t count) {
        const char *start = corner.data() + (corner.substr(0, 1) == "+");
        int64_t index = 0;
        const char *end = std::from_chars(start, corner.data() + corner.size(), index).ptr;
        corner.remove_prefix(end - corner.data());
        corner.remove_prefix(corner.substr(0, 1) == "/");
        index += index < 0 ? int64_t(count) : -1;
        return index >= 0 && index < none ? uint32_t(index) : none;
    }

    Corner read_corner(Text word) {
        Corner corner = {take_index(word, points.size()), take_index(word, uvs.size()),
                         take_index(word, normals.size())};
        if (corner.point == none || !word.empty())
            fail("a face has a corner that is not the number of a vertex");
        if (corner.point >= points_needed) {
            points_needed = size_t(corner.point) + 1;
            neediest_line = statement.line();
        }
        return corner;
    }

    Run &current_run() {
        if (is_group_new) node = group.empty() ? object : add_node(group, object);
        is_group_new = false;
        size_t rank = ranks.rank_face();
        if (runs.empty() || runs.back().node != node || runs.back().material != material ||
            runs.back().rank != rank)
            runs.push_back({node, material, rank, {}, {}});
        return runs.back();
    }

    void read_face() {
        Run &run = current_run();
        size_t size = 0;
        for (; !statement.rest().empty(); size++) {
            if (size == POLYGON_MAX_CORNERS)
                require(import_fail(importer, GAIT_TOO_LARGE,
                                    "line %zu: a face has more than %d corners", statement.line(),
                                    POLYGON_MAX_CORNERS));
            run.corners.push_back(read_corner(statement.take_word()));
        }
        if (size < 3) fail("a face needs three corners");
        run.face_sizes.push_back(size);
        triangle_count += size - 2;
        require(import_check_triangle_count(importer, triangle_count));
    }

    /* Only a spline uses these, so one that names a vertex that is not there yet is passed over. */
    void read_line() {
        for (uint32_t last = none; !statement.rest().empty();) {
            Text word = statement.take_word();
            uint32_t next = take_index(word, points.size());
            if (last < points.size() && next < points.size())
                require(model_add_edge(importer->model,
                                       {{points[last].position, points[next].position}, object}) ||
                        import_out_of_memory(importer));
            last = next;
        }
    }

    int32_t material_number(Text name, const Material &found) {
        auto [entry, is_new] = material_numbers.emplace(name, material_numbers.size());
        if (is_new) add_material(importer, found);
        return entry->second;
    }

    /* Colours are sRGB. Scanners write them from 0 to 255. */
    void paint(ModelVertex &vertex, vec3s color) const {
        constexpr float gamma = 2.2f, brightest_fraction = 2;
        float white = brightest > brightest_fraction ? 255 : 1;
        for (int i = 0; i < 3; i++)
            vertex.color[i] = color_byte(exact_pow(color.raw[i] / white, gamma));
    }

    ModelVertex vertex_at(Corner corner, const Material &surface) const {
        ModelVertex vertex = vertex_default();
        const Point &point = points[corner.point];
        vertex.position = point.position;
        if (point.color) paint(vertex, *point.color);
        if (corner.normal < normals.size()) vertex.normal = normals[corner.normal];
        if (corner.uv < uvs.size()) {
            vertex.uv[0] = uvs[corner.uv].x * surface.uv_scale.x + surface.uv_offset.x;
            vertex.uv[1] = 1 - (uvs[corner.uv].y * surface.uv_scale.y + surface.uv_offset.y);
        }
        return vertex;
    }

    void add_part(const Run &run) {
        const Material &surface = materials[std::string(run.material)];
        std::vector<ModelVertex> vertices;
        vertices.reserve(run.corners.size());
        for (Corner corner : run.corners) vertices.push_back(vertex_at(corner, surface));

        std::vector<unsigned> corners(vertices.size());
        std::iota(corners.begin(), corners.end(), 0);
        std::vector<uint32_t> indices(3 * (corners.size() - 2 * run.face_sizes.size()));
        size_t first_corner = 0, first_index = 0;
        for (size_t size : run.face_sizes) {
            polygon_triangulate(vertices.data(), &corners[first_corner], size,
                                &indices[first_index]);
            first_corner += size;
            first_index += 3 * (size - 2);
        }

        PartDef part = {};
        part.vertices = vertices.data();
        part.vertex_count = vertices.size();
        part.indices = indices.data();
        part.index_count = indices.size();
        part.flat = std::any_of(run.corners.begin(), run.corners.end(),
                                [&](Corner corner) { return corner.normal >= normals.size(); });
        part.node = run.node;
        part.material = material_number(run.material, surface);
        part.skin = {NO_SKIN, 0};
        require(import_add_part(importer, &part));
    }
};

} // namespace
} // namespace obj

bool read_obj(Importer *importer, Bytes file) {
    return import_catching(importer, [&] { obj::Reader(importer, file).read(); });
}
