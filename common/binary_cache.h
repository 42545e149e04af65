/* The files of lesson 21's cache: bytes stored under a key, which is any text.
 * Nothing here calls OpenCL.
 *
 * An entry is cache_folder()/opencl-workbook/HASH.bin, where HASH is the 64-bit
 * FNV-1a hash of the key in 16 hexadecimal digits. Numbers in it take 8 bytes,
 * least significant first.
 *
 *   offset       holds
 *   0            the 8 characters WORKBOOK
 *   8            the format's version, 1
 *   16           K, the length of the key
 *   24           B, the length of the binary, at least 1
 *   32           the key, without a terminating zero
 *   32 + K       the binary
 *   32 + K + B   the FNV-1a hash of all that comes before it
 *
 * Every format starts with the same two fields, and any change to the rest
 * takes a new version. An entry of another version is a miss, and is replaced.
 * The hash detects accidents. It is no defence against a forged entry. */
#ifndef WORKBOOK_BINARY_CACHE_H
#define WORKBOOK_BINARY_CACHE_H

#include <stdbool.h>
#include <stddef.h>

/* The entry's path, or NULL if the user has no cache folder. Release it with
 * free. */
char *cache_entry_path(const char *key);

/* The binary stored under `key`, whole and unchanged, with its length in
 * `size`. Release it with free. Otherwise NULL, after a note on stdout if there
 * is an entry that can't be used. */
unsigned char *read_cache_entry(const char *key, size_t *size);

/* Store a binary in one step: other processes see the old entry or the new.
 * If that fails, print a note on stdout and return false. */
bool write_cache_entry(const char *key, const unsigned char *binary,
                       size_t size);

#endif
