#include "common/transport/relay.h"
#include "common/base/clock.h"
#include "common/base/text.h"
#include "server/cli/commands.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum { DELAY_MAX_MS = 10 * 1000, BANDWIDTH_MAX_KB = 1000 * 1000 };

static double number(const CommandLine *line, const char *flag, const char *text, double most) {
    double value;
    if (!text_to_double(text, &value) || value < 0 || value > most)
        options_usage_error(line, "%s takes a number from 0 to %.0f, not '%s'", flag, most, text);
    return value;
}

static void relay_until_stopped(Relay *relay, Address address) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    struct pollfd watched[] = {{.fd = signalfd(-1, &signals, SFD_CLOEXEC), .events = POLLIN},
                               {.fd = relay_descriptor(relay), .events = POLLIN}};
    printf("listening on %s\n", address_text(address).text);
    fflush(stdout);
    while (!watched[0].revents) {
        int64_t due_us = relay_step(relay), wait_us = due_us - clock_now_us();
        if (wait_us < 0) wait_us = 0;
        ppoll(watched, COUNT_OF(watched), &(struct timespec){wait_us / 1000000, wait_us % 1000000 * 1000},
              NULL);
    }
    close(watched[0].fd);
}

int command_relay(int argc, char **argv) {
    const char *to = "127.0.0.1", *listen = "127.0.0.1:7374";
    const char *delay = "0", *jitter = "0", *loss = "0", *duplicate = "0", *bandwidth = "0", *seed = "1";
    const Option options[] = {
        {"--to", "HOST:PORT", "the server, on loopback (default: 127.0.0.1:7373)", &to},
        {"--listen", "HOST:PORT", "where to connect instead (default: 127.0.0.1:7374); port 0 picks one",
         &listen},
        {"--delay", "MS", "each way, so the round trip is twice this", &delay},
        {"--jitter", "MS", "up to this much more, at random", &jitter},
        {"--loss", "PERCENT", "of the datagrams, each way", &loss},
        {"--duplicate", "PERCENT", "of the datagrams arrive twice", &duplicate},
        {"--bandwidth", "KB", "kilobytes a second for each client, each way (default: no limit)", &bandwidth},
        {"--seed", "S", "for the losses and the jitter (default: 1)", &seed},
    };
    CommandLine line = {PROGRAM " relay",
                        "[OPTION...]\n\nPuts a bad link in front of a server, until SIGTERM or Ctrl-C.",
                        options,
                        COUNT_OF(options),
                        0,
                        false};
    options_parse(&line, argc, argv);
    Impairment impairment = {(int)number(&line, "--delay", delay, DELAY_MAX_MS),
                             (int)number(&line, "--jitter", jitter, DELAY_MAX_MS),
                             number(&line, "--loss", loss, 100) / 100,
                             number(&line, "--duplicate", duplicate, 100) / 100,
                             number(&line, "--bandwidth", bandwidth, BANDWIDTH_MAX_KB) * 1000};
    if (impairment.bytes_per_s > 0 && impairment.bytes_per_s < 1000)
        options_usage_error(&line, "--bandwidth is at least 1");
    Address address, server;
    Error error;
    if (!address_resolve(listen, &address, &error) || !address_resolve(to, &server, &error))
        options_usage_error(&line, "%s", error.text);
    Relay *relay =
        relay_open(&address, server, impairment, (uint64_t)number(&line, "--seed", seed, UINT32_MAX), &error);
    if (!relay) return options_fail(PROGRAM, &error);
    relay_until_stopped(relay, address);
    relay_close(relay);
    return EXIT_SUCCESS;
}
