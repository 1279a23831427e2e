#include "server/mesh/complaints.h"

enum { QUIET_MS = 60000 };

static const char *const texts[COMPLAINT_COUNT] = {
    [COMPLAINT_NOT_A_SERVER] = "was refused: it is not a Tusk server; perhaps a client has the wrong port",
    [COMPLAINT_OTHER_SECRET] = "was refused: it has another secret; all members need the same file",
    [COMPLAINT_OTHER_VERSION] = "was refused: it runs another version of Tusk",
    [COMPLAINT_NOT_LISTED] = "was refused: it is not a member; it has lost its lease or uses another store",
    [COMPLAINT_REFUSES_US] = "refuses this server: it probably has another secret or version; see its log",
    [COMPLAINT_UNREACHABLE] = "does not answer: it is down, or UDP to that address is blocked",
    [COMPLAINT_DAMAGED] = "was disconnected: it broke the rules of the link",
    [COMPLAINT_TOO_SLOW] = "was disconnected: it does not keep up with what is sent to it",
    [COMPLAINT_TOO_LARGE] = "was disconnected: a packet for it was too large to send",
    [COMPLAINT_TOO_MANY] = "is left out: the cluster has too many members",
};

void complain(Complaints *complaints, Complaint complaint, Address about, int64_t now_ms) {
    RecentComplaint *unused = NULL;
    for (size_t i = 0; i < COMPLAINT_HOSTS_MAX; i++) {
        RecentComplaint *recent = &complaints->recent[complaint][i];
        if (recent->quiet_until_ms <= now_ms) {
            unused = recent;
        } else if (recent->host == about.host) {
            return;
        }
    }
    if (!unused) return;
    *unused = (RecentComplaint){about.host, now_ms + QUIET_MS};
    log_write(&complaints->log, LOG_WARNING, "mesh: %s %s", address_text(about).text, texts[complaint]);
}
