/* Declared here, and defined by whatever this is linked with. */
int formula(int x);

kernel void plot(global const int *x, global int *y)
{
    size_t i = get_global_id(0);
    y[i] = formula(x[i]);
}
