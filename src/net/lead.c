#include "net/lead.h"

/* The change of pace for each tick of error. It settles if a report takes under 100 ticks. */
#define PACE_GAIN 0.01
#define MAX_PACE_CHANGE 0.1
/* How much of a better lead than its estimate a client believes at each report. It believes a worse
 * one at once. */
#define RECOVERY 0.05

enum {
    MAX_SPARE_LEAD = 12, /* ticks, beyond which pace alone would take seconds */
    FAR_REPORTS = 2,     /* that it takes to jump, as one may be chance */
    MAX_JUMP = 60,       /* ticks */
};

void lead_report_add(LeadReport *report, int64_t lead) {
    int8_t ticks = (int8_t)(lead < INT8_MIN ? INT8_MIN : lead > INT8_MAX ? INT8_MAX : lead);
    if (!report->is_known || ticks < report->least) report->least = ticks;
    if (!report->is_known || ticks > report->most) report->most = ticks;
    report->is_known = true;
}

void lead_report_write(const LeadReport *report, Writer *writer) {
    write_u8(writer, report->is_known);
    write_u8(writer, (uint8_t)report->least);
    write_u8(writer, (uint8_t)report->most);
}

LeadReport lead_report_read(Reader *reader) {
    LeadReport report = {.is_known = read_u8(reader)};
    report.least = (int8_t)read_u8(reader);
    report.most = (int8_t)read_u8(reader);
    return report;
}

Pacing pacing_start(uint32_t next_sequence) {
    return (Pacing){.lead = WANTED_LEAD, .pace = 1, .settled_by = next_sequence};
}

/* Where even its quickest input is late, or even its slowest is far too early. */
static int needed_jump(LeadReport report) {
    if (report.most < 0) return WANTED_LEAD - report.most;
    return report.least > WANTED_LEAD + MAX_SPARE_LEAD ? WANTED_LEAD - report.least : 0;
}

bool pacing_hear(Pacing *pacing, LeadReport report, uint32_t acknowledged) {
    /* The first to cover a packet from after a jump may have some from before it too. */
    if (!report.is_known || pacing->jump || acknowledged < pacing->settled_by + WANTED_LEAD)
        return true;
    int error = needed_jump(report);
    pacing->far_reports = error ? pacing->far_reports + 1 : 0;
    if (pacing->far_reports >= FAR_REPORTS) {
        pacing->jump = error;
        return error >= -MAX_JUMP && error <= MAX_JUMP;
    }
    double gap = fmax(report.least, -WANTED_LEAD) - pacing->lead;
    pacing->lead += gap < 0 ? gap : gap * RECOVERY;
    return true;
}

int pacing_step(Pacing *pacing, uint32_t next_sequence) {
    if (pacing->jump) {
        int jump = pacing->jump;
        *pacing = pacing_start(next_sequence);
        pacing->jump = jump < 0 ? jump + 1 : 0;
        return jump < 0 ? 0 : 1 + jump;
    }
    pacing->lead += pacing->pace - 1;
    /* Leads are whole ticks, so any up to the next will do. */
    double error = fmax(WANTED_LEAD, fmin(pacing->lead, WANTED_LEAD + 1)) - pacing->lead;
    pacing->pace = 1 + fmax(-MAX_PACE_CHANGE, fmin(error * PACE_GAIN, MAX_PACE_CHANGE));
    return 1;
}
