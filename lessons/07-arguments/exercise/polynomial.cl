/* terms[0] + terms[1] * x + terms[2] * x * x + ..., by Horner's rule. */
kernel void polynomial(global const int *terms, int count, int x,
                       global int *result)
{
    int value = 0;
    for (int i = count - 1; i >= 0; i--)
        value = value * x + terms[i];
    *result = value;
}
