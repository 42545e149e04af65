# shellcheck shell=bash
# What the two suites of the kernel library's test programs share.

# each_program 'NAME...' COMMAND...: run COMMAND with {} standing for each of
# those programs.
each_program() {
    local name names=$1
    shift
    for name in $names; do
        echo "$name"
        run "${@/#'{}'/$ROOT/build/kernel-tests/${name%.c}}"
        expect_status 0
        # Oclgrind's reports follow a line that names the kernel or the call.
        refuse_output "Kernel:"
        refuse_output "Oclgrind - "
    done
}
