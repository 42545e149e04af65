/* prepare.sh compiles this several times, with another NAME and FACTOR. */
kernel void NAME(global int *values)
{
    values[get_global_id(0)] *= FACTOR;
}
