/* Rewriting build logs. The logs of PoCL, Oclgrind and rusticl are cut from
 * real ones; the rest have the shape that those vendors use. */
#include "unit.h"

#include "build_log.h"
#include "die.h"
#include "source_map.h"

#include <stdlib.h>

#define POCL_FILE "/home/a reader/.cache/pocl/kcache/tempfile_pM6OzH.cl"
#define LINE_3 "  a[1] = BAD(1);\n         ^\n"

/* The source is line 7 of bad.h, then lines 2 to 4 of add.cl. */
static void rewrites(const char *log, const char *expected)
{
    struct source source = {"#define BAD(x) (x + nope)\n"
                            "\tint b; /* \u00E9 */\n"
                            "  a[1] = BAD(1);\n"
                            "i\u2014;\n",
                            new_line_map()};
    map_lines(source.origin, (struct place){"bad.h", 7}, 1);
    map_lines(source.origin, (struct place){"add.cl", 2}, 3);
    char *rewritten = rewrite_build_log(log, source);
    assert_string_equal(rewritten, expected);
    free(rewritten);
    free_line_map(source.origin);
}

static void pocl(void **state)
{
    (void)state;
    rewrites("error: " POCL_FILE ":3:10 <Spelling=" POCL_FILE ":1:21>: use of "
             "undeclared identifier 'nope'\n"
             "error: " POCL_FILE ":2:6: redefinition of 'b'\n"
             "Device pthread failed to build the program\n\n",
             "error: add.cl:3:10 <Spelling=bad.h:7:21>: use of undeclared "
             "identifier 'nope'\n" LINE_3
             "error: add.cl:2:6: redefinition of 'b'\n"
             "\tint b; /* \u00E9 */\n\t    ^\n"
             "Device pthread failed to build the program\n");
}

static void oclgrind_and_nvidia_quote_the_line_themselves(void **state)
{
    (void)state;
    rewrites("input.cl:3:10: error: use of undeclared identifier\n" LINE_3
             "input.cl:3:10: note: did you mean 'sqrt'?\n",
             "add.cl:3:10: error: use of undeclared identifier\n" LINE_3
             "add.cl:3:10: note: did you mean 'sqrt'?\n");
    rewrites("<kernel>:3:10: error: no\n" LINE_3,
             "add.cl:3:10: error: no\n" LINE_3);
    rewrites("<kernel>:3:10: error: no\n    3 | a\n      | ^~\n",
             "add.cl:3:10: error: no\n    3 | a\n      | ^~\n");
}

static void rusticl_does_not(void **state)
{
    (void)state;
    rewrites("input.cl:3:10: error: use of undeclared identifier 'nope'\n"
             "input.cl:1:21: note: expanded from macro 'BAD'\n",
             "add.cl:3:10: error: use of undeclared identifier 'nope'\n" LINE_3
             "bad.h:7:21: note: expanded from macro 'BAD'\n"
             "#define BAD(x) (x + nope)\n                    ^\n");
}

static void apple_amd_and_intel(void **state)
{
    (void)state;
    const char *names[] = {"<program source>",
                           "/tmp/comgr-1a2b3c/input/CompileSource",
                           "C:\\Temp\\OCL1234T5.cl", "1", ""};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        char *log = format_string("%s:3:10: error: no", names[i]);
        rewrites(log, "add.cl:3:10: error: no\n" LINE_3);
        free(log);
    }
    rewrites("\"/tmp/OCL12T3.cl\", line 3: error: no\n",
             "add.cl:3: error: no\n  a[1] = BAD(1);\n");
}

static void other_text_is_left_alone(void **state)
{
    (void)state;
    const char *log = "/usr/include/opencl-c.h:2:22: note: declared here\n"
                      "lib/input.cl:2:1: error: see input.cl:3\n"
                      "<kernel>:99:1: error: past the end\n"
                      "Invalid build option: -O3\n";
    rewrites(log, log);
    rewrites("\n", "");
}

static void a_foreign_character_is_named(void **state)
{
    (void)state;
    rewrites("input.cl:4:2: error: no\n",
             "add.cl:4:2: error: no\ni\u2014;\n ^\n"
             "add.cl:4: note: this line holds U+2014 EM DASH. Retype it in "
             "plain ASCII.\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pocl),
        cmocka_unit_test(oclgrind_and_nvidia_quote_the_line_themselves),
        cmocka_unit_test(rusticl_does_not),
        cmocka_unit_test(apple_amd_and_intel),
        cmocka_unit_test(other_text_is_left_alone),
        cmocka_unit_test(a_foreign_character_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
