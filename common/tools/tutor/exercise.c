#include "tutor.h"

struct exercise exercise;

void begin_exercise(int argc, char **argv)
{
    /* Unbuffered, so that what was printed before a crash is not lost. */
    setvbuf(stdout, NULL, _IONBF, 0);
    if (argc != 2)
        die_usage("Usage: check ANSWER. `make exercise` runs this program.");
    exercise.answer = argv[1];
    exercise.device = choose_device();

    char *name = device_string(exercise.device, CL_DEVICE_NAME);
    exercise.simulated = strstr(name, "Oclgrind") != NULL;
    free(name);

    cl_int status;
    exercise.context =
        clCreateContext(NULL, 1, &exercise.device, NULL, NULL, &status);
    CL_CHECK_STATUS("clCreateContext", status);
    exercise.queue =
        clCreateCommandQueue(exercise.context, exercise.device, 0, &status);
    CL_CHECK_STATUS("clCreateCommandQueue", status);
}

int end_exercise(void)
{
    int cases = end_cases();
    if (cases == 0)
        die("This checker tried no case.");
    release_kernels();
    CL_CHECK(clReleaseCommandQueue(exercise.queue));
    CL_CHECK(clReleaseContext(exercise.context));

    /* judge.sh wants this line, so an answer can't pass by calling exit(0). */
    printf("\nCases passed: %d\n", cases);
    return EXIT_SUCCESS;
}

void allow_api_errors(void)
{
    if (exercise.simulated)
        puts("Calls fail on purpose here."); /* read by first-report.awk */
}
