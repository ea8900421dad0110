#include "flatten.h"

#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

// The part of tree-sitter's C interface that is used here. The Go binding links the library in, but cgo cannot
// include a header of another module, so these must be kept in step with the version in go.mod.
typedef struct { uint32_t row, column; } TSPoint;
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;
typedef struct { void *payload; uint32_t current_byte_offset; bool has_error; } TSParseState;
typedef struct { void *payload; bool (*progress_callback)(TSParseState *); } TSParseOptions;
typedef struct {
  void *payload;
  const char *(*read)(void *, uint32_t, TSPoint, uint32_t *);
  int encoding;
  void *decode;
} TSInput;

void ts_set_allocator(void *, void *, void *, void *);
void *ts_parser_new(void);
void ts_parser_delete(void *);
bool ts_parser_set_language(void *, const void *);
void *ts_parser_parse_with_options(void *, const void *, TSInput, TSParseOptions);
void ts_tree_delete(void *);
TSNode ts_tree_root_node(const void *);
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);
uint16_t ts_node_symbol(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint32_t ts_node_descendant_count(TSNode);
bool ts_node_is_missing(TSNode);
bool ts_node_has_error(TSNode);

// Recovery from a syntax error can take quadratic time. It is worth some effort, since it places the error
// well: this many progress reports, each a hundred parser steps.
enum { RECOVERY_REPORTS = 200 };

// So can the lexer, when many an unclosed quote sends it to the end of the text. It is handed the text in chunks,
// and may read through it this many times.
enum { CHUNK = 4096, PASSES = 32 };

// Some recoveries are slow and never reported as errors. The backstop is processor time, well above what the
// slowest Rust of the same length needs.
static const double BASE_SECONDS = 1, SECONDS_PER_BYTE = 3e-6;

static double processor_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

typedef struct {
  const char *text;
  uint32_t length, chunks_left, first_error, reports;
  double deadline;
  bool late;
} reading;

static const char *read_text(void *payload, uint32_t offset, TSPoint point, uint32_t *count) {
  (void)point;
  reading *r = payload;
  *count = 0;
  if (offset >= r->length || r->chunks_left == 0) return "";
  r->chunks_left--;
  *count = r->length - offset < CHUNK ? r->length - offset : CHUNK;
  return r->text + offset;
}

static bool should_give_up(TSParseState *state) {
  reading *r = state->payload;
  if ((r->late = processor_seconds() > r->deadline)) return true;
  if (r->reports == 0) {
    if (!state->has_error) return false;
    r->first_error = state->current_byte_offset;
  }
  return ++r->reports > RECOVERY_REPORTS;
}

// The Go binding sends every allocation through a callback into Go, which costs more than the parse.
void flat_use_libc_allocator(void) { ts_set_allocator(NULL, NULL, NULL, NULL); }

static void flatten(TSNode root, uint16_t max_depth, flat_tree *out) {
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  for (uint16_t depth = 0;;) {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    if (depth > max_depth) {
      out->status = FLAT_TOO_DEEP;
      out->offset = ts_node_start_byte(node);
      break;
    }
    // A missing token that the grammar hides shows only as an error in a node with no faulty child.
    if (ts_node_has_error(node)) {
      out->status = FLAT_GAVE_UP;
      out->offset = ts_node_start_byte(node);
    }
    out->nodes[out->count++] = (flat_node){
        ts_node_start_byte(node), ts_node_end_byte(node), ts_node_symbol(node),
        ts_tree_cursor_current_field_id(&cursor), depth, ts_node_is_missing(node)};
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      depth++;
      continue;
    }
    while (depth > 0 && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      ts_tree_cursor_goto_parent(&cursor);
      depth--;
    }
    if (depth == 0) break;
  }
  ts_tree_cursor_delete(&cursor);
}

flat_tree flat_parse(const void *language, const char *text, uint32_t length, uint16_t max_depth) {
  reading r = {text, length, PASSES * (length / CHUNK + 8), 0, 0,
               processor_seconds() + BASE_SECONDS + SECONDS_PER_BYTE * length, false};
  void *parser = ts_parser_new();
  ts_parser_set_language(parser, language);
  void *tree = ts_parser_parse_with_options(parser, NULL, (TSInput){&r, read_text, 0, NULL},
                                            (TSParseOptions){&r, should_give_up});
  ts_parser_delete(parser);
  if (!tree || r.chunks_left == 0) {
    ts_tree_delete(tree);
    return (flat_tree){NULL, 0, r.late ? FLAT_TOO_SLOW : FLAT_GAVE_UP, r.first_error};
  }

  TSNode root = ts_tree_root_node(tree);
  flat_tree out = {calloc(ts_node_descendant_count(root), sizeof(flat_node)), 0, FLAT_OK, 0};
  if (out.nodes) {
    flatten(root, max_depth, &out);
  } else {
    out.status = FLAT_NO_MEMORY;
  }
  ts_tree_delete(tree);
  return out;
}
