struct particle {
    char charge;
    float3 position;
};

kernel void drift(global const struct particle *particles,
                  global const float *speeds, float seconds,
                  global float *moved)
{
    size_t i = get_global_id(0);
    float distance = particles[i].charge * speeds[i] * seconds;
    vstore3(particles[i].position + distance, i, moved);
}
