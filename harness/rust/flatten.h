// Parses Rust and lays the tree out as an array, so that Go crosses into C once a file instead of several
// times a node.

#include <stdint.h>

// One node, in preorder. Its children are the records that follow with a depth one greater.
typedef struct {
  uint32_t start, end;
  uint16_t symbol, field, depth;
  uint8_t missing;
} flat_node;

typedef enum { FLAT_OK, FLAT_TOO_DEEP, FLAT_GAVE_UP, FLAT_TOO_SLOW, FLAT_NO_MEMORY } flat_status;

typedef struct {
  flat_node *nodes; // the caller frees this, whatever the status
  uint32_t count;
  flat_status status;
  uint32_t offset; // where the status arose
} flat_tree;

void flat_use_libc_allocator(void);
flat_tree flat_parse(const void *language, const char *text, uint32_t length, uint16_t max_depth);
