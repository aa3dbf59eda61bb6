/* Keeps a client's clock just ahead of the server's. An input's lead is how many ticks it has to
 * spare when it comes. The server reports that, and the client changes its pace to suit. */
#pragma once

#include "net/wire.h"

/* With this lead, every copy of an input comes in time. */
#define WANTED_LEAD 4

/* Of the packets since the last report. All zero is empty. */
typedef struct LeadReport {
    bool is_known;
    int8_t least, most;
} LeadReport;

void lead_report_add(LeadReport *report, int64_t lead);
void lead_report_write(const LeadReport *report, Writer *writer);
LeadReport lead_report_read(Reader *reader);

typedef struct Pacing {
    double lead;         /* of the slowest packets, as estimated */
    double pace;         /* see GaitNetStatus */
    int jump;            /* ticks that it has still to run at once; or, below zero, to sit out */
    int far_reports;     /* in a row */
    uint32_t settled_by; /* the sequence number of its first packet since the last jump */
} Pacing;

/* When its clock has been set. */
Pacing pacing_start(uint32_t next_sequence);

/* `acknowledged` is the newest of its packets that the report covers. Returns false if its clock is
 * too far out for a jump. */
bool pacing_hear(Pacing *pacing, LeadReport report, uint32_t acknowledged);

/* Returns how many ticks this step is to run: nearly always 1. */
int pacing_step(Pacing *pacing, uint32_t next_sequence);
