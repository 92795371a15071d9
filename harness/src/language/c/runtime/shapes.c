/* Writes a C value as JSON, from its address and the description of its type. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "answers.h"
#include "readable.h"
#include "shapes.h"

/* The protocol allows 32 levels. */
enum { DEEPEST = 28 };

struct field {
    int record;
    const char *name;
    size_t offset;
    struct turnmark_shape shape;
};

static struct field *fields;
static size_t field_count;
/* The structs that are being written, outermost first, by which a circle of pointers is found. */
static struct {
    const char *address;
    int record;
} path[DEEPEST];

static void put(const char *value, const struct turnmark_shape *shape, int dimension, int depth);

void turnmark_field(int record, const char *name, size_t offset, struct turnmark_shape shape) {
    fields = realloc(fields, (field_count + 1) * sizeof *fields);
    if (!fields) abort();
    fields[field_count++] = (struct field){record, name, offset, shape};
}

static void put_struct(const char *value, int record, int depth) {
    for (int outer = 0; outer < depth; outer++) {
        if (path[outer].address == value && path[outer].record == record) {
            turnmark_other("a pointer back to a struct that contains it");
            return;
        }
    }
    path[depth].address = value;
    path[depth].record = record;
    const char *separator = "[";
    turnmark_json("{\"map\":[");
    for (const struct field *field = fields; field < fields + field_count; field++) {
        if (field->record != record) continue;
        turnmark_json(separator);
        turnmark_name(field->name);
        turnmark_json(",");
        const char *start = value + field->offset;
        if (is_readable(start) && is_readable(start + field->shape.sizes[0] - 1)) {
            put(start, &field->shape, 0, depth + 1);
        } else {
            turnmark_other("memory that is not the program's");
        }
        turnmark_json("]");
        separator = ",[";
    }
    turnmark_json("]}");
}

static void put_leaf(const char *value, struct turnmark_leaf leaf, size_t size, int depth) {
#define AS(T) (*(T const *)value)
    int is_pointer = leaf.kind == TURNMARK_POINTER || leaf.kind == TURNMARK_STRUCT_POINTER;
    if (is_pointer && !AS(void *)) {
        turnmark_json("null");
        return;
    }
    switch (leaf.kind) {
    case TURNMARK_BOOL: turnmark_json(*value ? "true" : "false"); break;
    case TURNMARK_CHAR: turnmark_text(value, 1); break;
    case TURNMARK_SIGNED:
        turnmark_signed(size == 1 ? AS(int8_t) : size == 2 ? AS(int16_t) : size == 4 ? AS(int32_t) : AS(int64_t));
        break;
    case TURNMARK_UNSIGNED:
        turnmark_unsigned(size == 1 ? AS(uint8_t) : size == 2 ? AS(uint16_t) : size == 4 ? AS(uint32_t) : AS(uint64_t));
        break;
    case TURNMARK_REAL:
        turnmark_real(size == 4 ? AS(float) : size == 8 ? AS(double) : (double)AS(long double), size == 4);
        break;
    case TURNMARK_STRING: turnmark_string(AS(char *), SIZE_MAX); break;
    case TURNMARK_STRUCT: put_struct(value, leaf.record, depth); break;
    case TURNMARK_STRUCT_POINTER: put_struct(AS(char *), leaf.record, depth); break;
    case TURNMARK_POINTER: turnmark_other("a pointer"); break;
    case TURNMARK_OTHER: turnmark_other("a value of a type that cannot be compared"); break;
    }
}

static void put(const char *value, const struct turnmark_shape *shape, int dimension, int depth) {
    size_t size = shape->sizes[dimension];
    if (depth >= DEEPEST || turnmark_is_full()) {
        turnmark_other("a value that is nested too deeply");
    } else if (dimension == shape->dimensions) {
        put_leaf(value, shape->leaf, size, depth);
    } else if (dimension + 1 == shape->dimensions && shape->leaf.kind == TURNMARK_CHAR) {
        turnmark_string(value, size);
    } else {
        path[depth].address = NULL;
        turnmark_json("[");
        for (size_t offset = 0; offset < size && !turnmark_is_full(); offset += shape->sizes[dimension + 1]) {
            if (offset) turnmark_json(",");
            put(value + offset, shape, dimension + 1, depth + 1);
        }
        turnmark_json("]");
    }
}

void turnmark_send(const void *value, struct turnmark_shape shape) {
    for (size_t offset = 0; !shape.dimensions && offset + sizeof(void *) <= shape.sizes[0]; offset += sizeof(void *)) {
        turnmark_keep(*(void *const *)((const char *)value + offset));
    }
    if (turnmark_wants_value()) {
        turnmark_begin_value();
        put(value, &shape, 0, 0);
        turnmark_end_value();
    }

    char type[256];
    int length = snprintf(type, sizeof type / 2, "%.100s", shape.leaf.name);
    for (int index = 0; index < shape.dimensions && shape.sizes[index + 1]; index++) {
        length += sprintf(type + length, "[%zu]", shape.sizes[index] / shape.sizes[index + 1]);
    }
    turnmark_key("type");
    turnmark_name(type);
}
