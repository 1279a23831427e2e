#include "server/config/settings.h"

#define FIELD(name) .offset = offsetof(Settings, name), .size = sizeof(((Settings *)NULL)->name)

const Setting setting_table[] = {
    {"server", "listen", SETTING_ADDRESS, FIELD(listen),
     "Where players connect, over UDP. 0.0.0.0 lets other machines in, and port 0 picks a free one.",
     .flag = {"--listen", "HOST:PORT",
              "default 127.0.0.1:7373; 0.0.0.0 lets other machines in; port 0 picks one"}},
    {"server", "data", SETTING_PATH, FIELD(host.data),
     "The folder of the saved world, which is made if it is absent. By default, tusk/server under "
     "XDG_DATA_HOME.",
     .example = "/var/lib/tusk",
     .flag = {"--data", "DIR", "the saved world (default: tusk/server under XDG_DATA_HOME)"}},
    {"server", "max_players", SETTING_COUNT, FIELD(host.admission.max_players),
     "How many may play at once on this server. Moderators and admins get in even when it is full. 0 sets no "
     "limit.",
     .least = 0, .most = 1000 * 1000},
    {"server", "flush_interval", SETTING_MILLISECONDS, FIELD(host.least_flush_ms),
     "How long news of others may wait for a player's next datagram: 50ms, 100ms or 200ms. Longer costs less "
     "CPU and traffic. A busy server lengthens it by itself. A player's own actions never wait for it.",
     .least = 50, .most = 200},

    {"world", "map", SETTING_PATH, FIELD(host.map),
     "The Tiled map to host. By default, the saved world's own, or else the village.",
     .example = "/srv/tusk/town.tmx",
     .flag = {"--map", "FILE", "the Tiled map to host (default: the saved world's own, or the village)"}},
    {"world", "subgames", SETTING_PATH, FIELD(host.subgames),
     "The folder of subgames to host and watch, in place of the shipped ones.",
     .example = "/srv/tusk/subgames",
     .flag = {"--subgames", "DIR", "the folder of subgames to host and watch (default: the shipped ones)"}},
    {"world", "reach", SETTING_METRES, FIELD(host.rules.reach_cm), "How far a player can reach.",
     .least = 100, .most = 1000},
    {"world", "walking_speed", SETTING_METRES_A_SECOND, FIELD(host.rules.speed_cm_s),
     "How fast a player walks.", .least = 50, .most = 2000},
    {"world", "inventory", SETTING_KILOGRAMS, FIELD(host.rules.inventory_g),
     "How much a player can carry. Those who already have more keep it.", .least = 0, .most = 1000 * 1000},
    {"world", "view_radius", SETTING_METRES, FIELD(host.rules.view_radius_cm),
     "How far a player sees. Traffic grows with its square.", .least = 500, .most = 6000},
    {"world", "first_person_extra_reach", SETTING_METRES, FIELD(host.rules.first_person_extra_reach_cm),
     "How much further a player reaches in first person. Any client can ask for it.", .least = 0,
     .most = 300},
    {"world", "first_person_extra_view", SETTING_METRES, FIELD(host.rules.first_person_extra_view_cm),
     "How much further a player sees in first person. Any client can ask for it.", .least = 0, .most = 4000},
    {"world", "owned_containers", SETTING_COUNT, FIELD(host.rules.owned_max),
     "How many containers one player may claim, of those that the map offers. 0 ends claiming; those who own "
     "more keep them.",
     .least = 0, .most = 1000},
    {"world", "regrowth", SETTING_SWITCH, FIELD(host.rules.regrows),
     "Let items grow back where the map says so."},
    {"world", "clear_litter", SETTING_SWITCH, FIELD(host.rules.clears_litter),
     "Clear away what players drop on public ground, where the map or the next setting gives a time."},
    {"world", "clear_litter_after", SETTING_SECONDS, FIELD(host.rules.litter_s),
     "How long litter lies, on every map. 0 leaves that to each map. What was dropped while there was no "
     "limit stays.",
     .least = 0, .most = 365 * 24 * 60 * 60},

    {"accounts", "invite_only", SETTING_SWITCH, FIELD(host.admission.invite_only),
     "Let a new name register only with a code from the 'invite' command.",
     .flag = {"--invite-only", NULL, "a new name needs a code from the 'invite' command"}},
    {"accounts", "registrations_per_hour", SETTING_COUNT, FIELD(host.admission.registrations_per_hour),
     "How many accounts one address may make without an invite, at once and then in each hour. 0 sets no "
     "limit.",
     .least = 0, .most = 100 * 1000},
    {"accounts", "logins_per_minute", SETTING_COUNT, FIELD(host.admission.logins_per_minute),
     "The same for its logins, in each minute.", .least = 0, .most = 60 * 1000},
    {"accounts", "wrong_passwords_per_hour", SETTING_COUNT, FIELD(host.admission.wrong_passwords_per_hour),
     "The same for its wrong passwords and invite codes. Each account has a limit of its own as well.",
     .least = 0, .most = 100 * 1000},
    {"accounts", "limit_loopback", SETTING_SWITCH, FIELD(host.admission.limits_loopback),
     "Apply those three limits to this machine's own addresses too."},
    {"accounts", "fast_passwords", SETTING_SWITCH, FIELD(host.fast_passwords),
     "Hash passwords at the least cost, for tests and benchmarks. Only on loopback.",
     .flag = {"--fast-passwords", NULL, "the least hashing cost, for tests; only on loopback"}},

    {"connections", "per_address", SETTING_COUNT, FIELD(host.address_limits.connections),
     "How many clients may be connected from one address. Raise it for a school or a party. 0 sets no limit.",
     .least = 0, .most = 100 * 1000},
    {"connections", "per_minute", SETTING_COUNT, FIELD(host.address_limits.connections_per_minute),
     "How often one address may try to connect, at once and then in each minute. 0 sets no limit.",
     .least = 0, .most = 60 * 1000},
    {"connections", "limit_loopback", SETTING_SWITCH, FIELD(host.address_limits.include_loopback),
     "Apply those two limits to this machine's own addresses too."},

    {"backup", "every", SETTING_SECONDS, FIELD(backups.every_s),
     "How often to back the world up while it runs, such as 6h. 0 makes no backups.", .least = 0,
     .most = 365 * 24 * 60 * 60,
     .flag = {"--backup-every", "TIME", "back the world up this often, such as 6h (default: never)"}},
    {"backup", "folder", SETTING_PATH, FIELD(backups.folder),
     "Where they go, each into a folder named after its time. By default, backups in the data folder. No two "
     "worlds may share one.",
     .example = "/var/lib/tusk/backups"},
    {"backup", "keep", SETTING_COUNT, FIELD(backups.retention.newest), "How many of the newest to keep.",
     .least = 1, .most = 1000},
    {"backup", "keep_days", SETTING_COUNT, FIELD(backups.retention.days),
     "For how many days to keep each day's last one too.", .least = 0, .most = 3650},

    {"log", "level", SETTING_CHOICE, FIELD(log_level), "The least serious lines to write to standard error.",
     .least = LOG_DEBUG, .choices = "debug|info|warning|error",
     .flag = {"--log-level", "debug|info|warning|error", "the least serious lines to log (default: info)"}},
    {"log", "format", SETTING_CHOICE, FIELD(log_format),
     "Lines for people, or one JSON object a line, with time, level and message.", .choices = "text|json",
     .flag = {"--log-format", "text|json", "lines for people (the default), or a JSON object a line"}},

    {"metrics", "listen", SETTING_ADDRESS, FIELD(metrics),
     "Where to serve /metrics for Prometheus, and /health, over HTTP. There is no password, so keep it on "
     "loopback or a private network.",
     .example = "127.0.0.1:7374",
     .flag = {"--metrics", "HOST:PORT", "serve Prometheus metrics at /metrics, and /health, over HTTP"}},

    {"cluster", "store", SETTING_TEXT, FIELD(joining.store),
     "The PostgreSQL database of the cluster to join. Without it the server hosts alone, and the rest of "
     "this "
     "section must be left out.",
     .example = "postgresql://tusk@10.0.0.1/tusk",
     .flag = {"--store", "URL", "join the cluster that uses this postgresql:// database"}},
    {"cluster", "node", SETTING_TEXT, FIELD(joining.node), "This server's name, unique in the cluster.",
     .example = "north",
     .flag = {"--node", "NAME", "with --store: this server's name, unique in the cluster"}},
    {"cluster", "mesh", SETTING_ADDRESS, FIELD(joining.mesh),
     "Where the other servers reach this one, over UDP.", .example = "10.0.0.2:7400",
     .flag = {"--mesh", "HOST:PORT", "with --store: where the other servers reach this one"}},
    {"cluster", "secret_file", SETTING_PATH, FIELD(joining.secret_file),
     "A file of 32 bytes or more, the same on every server.", .example = "/etc/tusk/secret",
     .flag = {"--secret-file", "FILE", "with --store: 32 bytes or more, the same on every server"}},
    {"cluster", "role", SETTING_TEXT, FIELD(joining.role),
     "world, edge or both, which is the default. An edge takes players; a world node runs the land.",
     .example = "both",
     .flag = {"--role", "world|edge|both", "with --store: what this server does (default: both)"}},
    {"cluster", "advertise", SETTING_ADDRESS, FIELD(joining.advertise),
     "Where players reach this edge, if that is not where it listens.", .example = "north.example.org:7373",
     .flag = {"--advertise", "HOST:PORT", "with --store: where clients reach this edge, if not at --listen"}},
};

const size_t setting_count = COUNT_OF(setting_table);
_Static_assert(COUNT_OF(setting_table) <= SETTINGS_MAX, "raise SETTINGS_MAX");

Settings settings_default(void) {
    return (Settings){.host = host_default_config(),
                      .listen = "127.0.0.1:7373",
                      .backups.retention = {.newest = 8, .days = 14}};
}

void settings_free(Settings *settings) {
    arena_free(&settings->texts);
}

static size_t row_of(const Settings *settings, const void *field) {
    size_t row = 0;
    while ((const char *)settings + setting_table[row].offset != field) row++;
    return row;
}

int settings_line(const Settings *settings, const void *field) {
    return settings->lines[row_of(settings, field)];
}

bool settings_blame(const Settings *settings, const void *field, Error *error) {
    int line = settings_line(settings, field);
    return line && error_set(error, "%s:%d: %s", settings->file, line, error->text);
}

const char *settings_name(const Settings *settings, const void *field) {
    const Setting *setting = &setting_table[row_of(settings, field)];
    return settings->file || !setting->flag.name ? setting->key : setting->flag.name;
}
