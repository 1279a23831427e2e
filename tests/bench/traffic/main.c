#include "common/base/options.h"
#include "common/base/text.h"
#include "tests/bench/traffic/traffic.h"

#include <stdio.h>

int main(int argc, char **argv) {
    const char *given_seconds = "30", *plot = "traffic.svg";
    const Option options[] = {
        {"--seconds", "S", "of each measurement (default: 30)", &given_seconds},
        {"--plot", "FILE.svg", "default: traffic.svg", &plot},
    };
    CommandLine line = {"bench-traffic", "[OPTION...]\n\nMeasures what traffic classes gain on a bad link.",
                        options, COUNT_OF(options)};
    options_parse(&line, argc, argv);
    int64_t seconds;
    if (!text_to_integer(given_seconds, 1, 3600, &seconds))
        options_usage_error(&line, "--seconds is from 1 to 3600");
    run_download((int)seconds);
    printf("\n");
    run_paper((int)seconds, plot);
    return EXIT_SUCCESS;
}
