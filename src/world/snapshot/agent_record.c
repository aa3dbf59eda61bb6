#include "world/snapshot/agent_record.h"

/* Of the corners that it has passed, only the last is kept. */
void write_agent(const Character *character, Writer *writer) {
    const Agent *agent = character->agent;
    write_u8(writer, agent != NULL);
    if (!agent) return;
    write_record(writer, agent_fields, NULL, agent);
    size_t count = agent->corners.count, first = count ? agent->next - 1 : 0;
    write_u32(writer, (uint32_t)(count - first));
    for (size_t i = first; i < count; i++)
        write_bytes(writer, &agent->corners.items[i].point, sizeof(Point));
}

GaitStatus read_agent(Character *character, const Layouts *layouts, Reader *reader) {
    /* A snapshot from before there were paths has no such layout, and no flag. */
    if (!layouts->agent.count || !read_u8(reader)) return GAIT_OK;
    Agent *agent = character->agent = memory_calloc(1, sizeof *agent);
    if (!agent) return GAIT_NO_MEMORY;
    read_record(reader, &layouts->agent, NULL, agent);
    size_t count = read_u32(reader);
    if (count == 1 || count > reader_left(reader) / sizeof(Point)) return GAIT_BAD_DATA;
    if (!array_reserve(&agent->corners, count)) return GAIT_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        Point *point = &agent->corners.items[i].point;
        read_bytes(reader, point, sizeof *point);
        if (!point_within(*point, GAIT_MAX_COORDINATE)) return GAIT_BAD_DATA;
    }
    agent->corners.count = count;
    agent->next = 1;
    agent_measure(agent);
    return GAIT_OK;
}
