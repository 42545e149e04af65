/* These match the structs in main.c, member for member. */
struct node {
    global struct node *left, *right; /* smaller keys, larger keys */
    int key;
};

struct search {
    global struct node *start, *found;
    int key;
};

/* Each work-item walks down the tree, by pointers that the host stored, and
 * leaves a pointer for the host: to the node with its key, or to nothing. */
kernel void find(global struct search *searches, uint n)
{
    size_t i = get_global_id(0);
    if (i >= n)
        return;
    int key = searches[i].key;
    global struct node *at = searches[i].start;
    while (at && at->key != key)
        at = key < at->key ? at->left : at->right;
    searches[i].found = at;
}
