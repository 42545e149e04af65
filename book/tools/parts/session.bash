# shellcheck shell=bash
# Run FOLDER/1.command, FOLDER/2.command... in this one shell, as if typed.
# The names start with _ to keep clear of those that the commands use.

_folder=$1 _number=1 _status=0
shift
while [[ -f $_folder/$_number.command ]]; do
    _command=$(<"$_folder/$_number.command")
    {
        (exit "$_status") # so that $? is the status of the command before
        eval "$_command"
    } >>"$_folder/$_number.output" 2>&1
    _status=$?
    echo "$_status" >>"$_folder/statuses"
    _number=$((_number + 1))
done
