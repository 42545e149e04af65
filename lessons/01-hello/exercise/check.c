/* Checks exercise 01, with names that fit, only just fit and don't fit. */
#include "tutor.h"

enum { ROOM = 32, LONGEST = ROOM - sizeof "Hello, !" };

static void try_name(cl_kernel greet, const char *text)
{
    begin_case("the name \"%s\" (%zu bytes and a zero)", text, strlen(text));
    cl_mem name = input_buffer("name", BYTES, text, strlen(text) + 1);
    cl_mem out = output_buffer("out", BYTES, ROOM);
    SET_ARGUMENTS(greet, ARG(name), ARG(out));
    run_kernel(greet, 1, 1);

    char expected[ROOM];
    snprintf(expected, sizeof expected, "Hello, %.*s!", LONGEST, text);
    expect_text("out", read_buffer(out), ROOM, expected);
}

int main(int argc, char **argv)
{
    begin_exercise(argc, argv);
    cl_kernel greet = answer_kernel("greet", NULL);
    try_name(greet, "Ada");
    try_name(greet, "Grace Hopper");

    const size_t lengths[] = {1, 0, LONGEST, LONGEST + 1, 61};
    for (size_t i = 0; i < sizeof lengths / sizeof lengths[0]; i++) {
        char text[64] = "";
        for (size_t letter = 0; letter < lengths[i]; letter++)
            text[letter] = (char)random_int('a', 'z');
        try_name(greet, text);
    }
    return end_exercise();
}
