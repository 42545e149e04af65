/* Read a lesson's command line. A bad one exits with 2. */
#ifndef WORKBOOK_ARGUMENTS_H
#define WORKBOOK_ARGUMENTS_H

/* Answer --help and -h with `usage` and exit with 0. Refuse any other option,
 * and more than `most` arguments. A negative number is not an option. */
void check_usage(int argc, char **argv, int most, const char *usage);

/* `text` as a decimal whole number from `low` to `high`. The complaint about
 * anything else calls it `name`. */
long long parse_number(const char *text, const char *name, long long low,
                       long long high);

#endif
