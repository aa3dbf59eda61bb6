/* Biovision's motion capture: a tree of joints, and then a line of numbers for each frame. */
#include "import/obj.h"

extern "C" {
#include "base/text.h"
#include "import/resample.h"
}

#include <algorithm>
#include <cmath>

namespace {

using obj::Statements;
using Word = obj::Text;

constexpr size_t max_channels = 6;  /* of a joint */
constexpr size_t max_quoted = 40;   /* letters of a word, in a message */
constexpr float max_frame_time = 1; /* seconds */

/* The format has no unit. These are tried, in metres, for the one that makes the skeleton most like
 * a person's, from the hips to the furthest finger or toe. */
constexpr float units[] = {1, 0.1f, 0.0254f, 0.01f, 0.001f};
constexpr float usual_reach = 1.25f;

struct Channel {
    bool turns;
    int axis;
};

struct Node {
    int32_t joint;
    std::vector<Channel> channels;
    std::vector<float> translations, rotations;
};

bool has_channel(const Node &node, bool turns) {
    return std::any_of(node.channels.begin(), node.channels.end(),
                       [&](Channel channel) { return channel.turns == turns; });
}

std::string lowered(Word word) {
    std::string text(word);
    std::transform(text.begin(), text.end(), text.begin(), lower_case);
    return text;
}

versors about_axis(int axis, float degrees) {
    SinCos half = sincos_degrees(degrees / 2.0);
    versors rotation = {{0, 0, 0, float(half.cos)}};
    rotation.raw[axis] = float(half.sin);
    return rotation;
}

class Reader {
  public:
    Reader(Importer *into, Bytes file) : importer(into), lines(file) {}

    void read() {
        expect("hierarchy", "HIERARCHY");
        read_joints();
        read_frames();
        add_clip();
        choose_unit();
        importer->model->is_motion_capture = true;
    }

  private:
    Importer *importer;
    Statements lines;
    Word rest; /* of the line */
    std::vector<Node> nodes;
    std::vector<float> times;

    Skeleton &skeleton() { return importer->model->rig.skeleton; }

    [[noreturn]] void fail(const std::string &cause) const {
        throw std::runtime_error("line " + std::to_string(lines.line()) + ": " + cause);
    }

    [[noreturn]] void fail_at(Word word, const char *wanted) const {
        if (word.empty()) fail(std::string("the file ends where ") + wanted + " should be");
        fail("'" + std::string(word.substr(0, max_quoted)) + "' stands where " + wanted +
             " should be");
    }

    bool next_line() {
        while (lines.next()) {
            Word first = lines.keyword(), others = lines.rest();
            if (first.empty()) continue;
            rest = others.empty()
                       ? first
                       : Word(first.data(), others.data() + others.size() - first.data());
            return true;
        }
        return false;
    }

    /* A brace or a colon is a word by itself. Empty at the end of the file. */
    Word take() {
        if (rest.empty() && !next_line()) return {};
        Word word = rest.substr(0, std::max<size_t>(rest.find_first_of(" {}:"), 1));
        rest.remove_prefix(word.size());
        if (!rest.empty() && rest.front() == ' ') rest.remove_prefix(1);
        return word;
    }

    void expect(Word wanted, const char *description) {
        Word word = take();
        if (lowered(word) != wanted) fail_at(word, description);
    }

    float take_number() {
        Word word = take();
        std::optional<float> number = obj::number_of(word);
        if (!number || !std::isfinite(*number))
            fail_at(word,
                    word.find(',') == Word::npos ? "a number" : "a number with a decimal point");
        return *number;
    }

    size_t take_count(size_t limit, const char *what) {
        float number = take_number();
        if (number < 0 || number > float(limit) || number != std::floor(number))
            fail(std::string("the number of ") + what + " must be whole, and at most " +
                 std::to_string(limit));
        return size_t(number);
    }

    /* Its name is the rest of the line, which may have spaces and colons. */
    int32_t open_joint(int32_t parent, bool is_end) {
        Word given = rest.substr(0, rest.find('{'));
        rest.remove_prefix(given.size());
        std::string name(given.substr(0, given.find_last_not_of(' ') + 1));
        if (is_end) name = skeleton().items[parent].name + std::string("_end");
        if (skeleton().count == SKELETON_MAX_JOINTS)
            fail("there may be at most " + std::to_string(SKELETON_MAX_JOINTS - 1) + " joints");
        expect("{", "'{'");
        expect("offset", "OFFSET");
        Transform transform = transform_identity();
        for (float &coordinate : transform.translation.raw) coordinate = take_number();
        require(import_add_joint(importer, name.c_str(), nullptr, parent, &transform));
        skeleton().items[skeleton().count - 1].bone = !is_end;
        return int32_t(skeleton().count) - 1;
    }

    void read_channels(int32_t joint) {
        if (!nodes.empty() && nodes.back().joint >= joint)
            fail("CHANNELS must come once, straight after a joint's OFFSET");
        Node node = {joint, {}, {}, {}};
        for (size_t count = take_count(max_channels, "channels"); count > 0; count--) {
            Word word = take();
            std::string name = lowered(word), kind = name.substr(!name.empty());
            if ((kind != "position" && kind != "rotation") || name[0] < 'x' || name[0] > 'z')
                fail_at(word, "a channel, such as Xposition or Zrotation,");
            node.channels.push_back({kind == "rotation", name[0] - 'x'});
        }
        nodes.push_back(node);
    }

    void read_joints() {
        for (int32_t joint = 0;;) {
            Word word = take();
            std::string keyword = lowered(word);
            if (joint == 0 && keyword == "motion" && skeleton().count > 1) return;
            if (keyword == (joint == 0 ? "root" : "joint"))
                joint = open_joint(joint, false);
            else if (joint == 0)
                fail_at(word, skeleton().count > 1 ? "MOTION" : "ROOT");
            else if (keyword == "end")
                joint = open_joint(joint, true);
            else if (keyword == "channels")
                read_channels(joint);
            else if (keyword == "}")
                joint = skeleton().items[joint].parent;
            else
                fail_at(word, "CHANNELS, JOINT, End Site or '}'");
        }
    }

    /* A position takes the place of the offset, and rotations are applied from the last listed. */
    void read_values(Node &node, size_t &left) {
        Transform key = skeleton().items[node.joint].rest;
        for (Channel channel : node.channels) {
            if (rest.empty()) fail("this frame is " + std::to_string(left) + " numbers short");
            left--;
            if (channel.turns)
                key.rotation = glms_quat_mul(key.rotation, about_axis(channel.axis, take_number()));
            else
                key.translation.raw[channel.axis] = take_number();
        }
        if (has_channel(node, false))
            node.translations.insert(node.translations.end(), key.translation.raw,
                                     key.translation.raw + 3);
        if (has_channel(node, true))
            node.rotations.insert(node.rotations.end(), key.rotation.raw, key.rotation.raw + 4);
    }

    void read_frames() {
        expect("frames", "'Frames:'");
        expect(":", "'Frames:'");
        size_t frames = take_count(RESAMPLE_MAX_FRAMES, "frames"), width = 0;
        if (frames == 0) fail("it has no frames");
        for (const char *word : {"frame", "time", ":"}) expect(word, "'Frame Time:'");
        float step = take_number();
        if (!(step > 0 && step <= max_frame_time))
            fail("the frame time must be above 0 and at most 1 second");
        if (!rest.empty()) fail_at(take(), "the end of the line");
        for (const Node &node : nodes) width += node.channels.size();
        if (width == 0) fail("no joint has a channel");
        std::string stated = " than the " + std::to_string(frames) + " that 'Frames:' gives";
        while (next_line()) {
            if (times.size() == frames) fail("there are more frames" + stated);
            times.push_back(float(double(times.size()) * step));
            size_t left = width;
            for (Node &node : nodes) read_values(node, left);
            if (!rest.empty())
                fail("this frame has more numbers than the " + std::to_string(width) + " channels");
        }
        if (times.size() < frames)
            fail("the file is cut short: it has " + std::to_string(times.size()) +
                 " frames, fewer" + stated);
    }

    /* The clip is named for the file. */
    void add_clip() {
        std::string name = importer->path;
        name = name.substr(name.find_last_of("/\\") + 1);
        require(import_add_clip(importer, name.substr(0, name.rfind('.')).c_str()));
        for (Node &node : nodes)
            for (TrackPath path : {TRACK_TRANSLATION, TRACK_ROTATION}) {
                std::vector<float> &values =
                    path == TRACK_ROTATION ? node.rotations : node.translations;
                Track track = {node.joint,         path,
                               INTERPOLATE_LINEAR, values.empty() ? 0 : times.size(),
                               times.data(),       values.data()};
                require(import_add_track(importer, &track));
            }
    }

    void choose_unit() {
        std::vector<float> reaches(skeleton().count);
        for (size_t i = 1; i < reaches.size(); i++) {
            const Joint &joint = skeleton().items[i];
            /* The first joint's offset is a place in the room. */
            if (joint.parent > 0)
                reaches[i] = reaches[joint.parent] + glms_vec3_norm(joint.rest.translation);
        }
        float reach = *std::max_element(reaches.begin(), reaches.end());
        auto misfit = [&](float unit) {
            return std::max(unit * reach / usual_reach, usual_reach / (unit * reach));
        };
        float unit = *std::min_element(std::begin(units), std::end(units),
                                       [&](float a, float b) { return misfit(a) < misfit(b); });
        skeleton().items[0].rest.scale = glms_vec3_broadcast(unit);
    }
};

} // namespace

bool read_bvh(Importer *importer, Bytes file) {
    return import_catching(importer, [&] { Reader(importer, file).read(); });
}
