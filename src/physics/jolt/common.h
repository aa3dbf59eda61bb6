/* What the parts of the module share: conversions, and Jolt's memory. */
#pragma once

#include <Jolt/Jolt.h>

#include "physics/solver.h"

#include <Jolt/Physics/StateRecorder.h>

/* contacts.cpp and joints.cpp read and write the layout of Jolt's saved state. */
static_assert(JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR == 5);

inline JPH::Vec3 to_jolt(vec3s v) { return {v.raw[0], v.raw[1], v.raw[2]}; }
inline JPH::Quat to_jolt(versors q) { return {q.raw[0], q.raw[1], q.raw[2], q.raw[3]}; }
inline vec3s from_jolt(JPH::Vec3Arg v) { return {{v.GetX(), v.GetY(), v.GetZ()}}; }
inline versors from_jolt(JPH::QuatArg q) { return {{q.GetX(), q.GetY(), q.GetZ(), q.GetW()}}; }

/* Makes an object that lasts until the call into the module ends, and is never destroyed. */
template <class Object, class... Arguments> Object &make(Arguments &&...arguments) {
    void *memory = JPH::AlignedAllocate(sizeof(Object), alignof(Object));
    return *::new (memory) Object(std::forward<Arguments>(arguments)...);
}

/* Bytes that are read in the order in which they were written. */
class Stream final : public JPH::StateRecorder {
  public:
    JPH::Array<uint8_t> bytes;

    Stream() = default;
    explicit Stream(size_t expected_size) { bytes.reserve(expected_size); }

    void WriteBytes(const void *data, size_t size) override {
        size_t end = bytes.size() + size;
        if (end > bytes.capacity()) bytes.reserve(2 * end);
        bytes.resize(end);
        memcpy(bytes.data() + end - size, data, size);
    }

    void ReadBytes(void *data, size_t size) override {
        memcpy(data, bytes.data() + next, size);
        next += size;
    }

    template <class Item> Item take() {
        Item item;
        Read(item);
        return item;
    }

    void skip(size_t size) { next += size; }
    bool IsEOF() const override { return false; }
    bool IsFailed() const override { return false; }

  private:
    size_t next = 0;
};
