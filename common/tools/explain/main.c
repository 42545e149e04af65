/* explain: what an OpenCL error means, looked up by number or by name. */
#include "lookup.h"
#include "markdown.h"
#include "text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static int usage(void)
{
    fprintf(stderr, "Give one error, by number or by name:\n"
                    "  make explain E=-54\n"
                    "  make explain E=invalid_work_group_size\n");
    return EXIT_USAGE;
}

int main(int argc, char **argv)
{
    if (argc != 2 || argv[1][0] == '\0')
        return usage();

    if (strcmp(argv[1], "--markdown") == 0) {
        print_markdown();
        return EXIT_SUCCESS;
    }

    const struct error_code *code = look_up(argv[1]);
    if (!code) {
        report_unknown(argv[1]);
        return usage();
    }
    print_explanation(code);
    return EXIT_SUCCESS;
}
