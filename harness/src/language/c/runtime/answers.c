/* Writes the answers of the steps protocol, and collects what each step prints.
 *
 * A student's function named `read`, `write` or `close` would take the library's place here too, so this file keeps
 * to calls with rarer names. */

#define _GNU_SOURCE
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>

#include "answers.h"
#include "readable.h"

enum { LARGEST_VALUE = 2000000, MOST_PRINTED = 1 << 20 };

struct buffer {
    char *bytes;
    size_t length, room;
};

struct wishes {
    int discard, show;
};

static struct buffer answer, printed, kept, document;
static size_t value_start;
static struct wishes wishes;
static int step = -1, is_in_step, has_outcome;
static FILE *results;
static pid_t own_process;

static void add(struct buffer *buffer, const void *bytes, size_t length) {
    if (buffer->length + length >= buffer->room) {
        buffer->room = 2 * (buffer->length + length) + 64;
        buffer->bytes = realloc(buffer->bytes, buffer->room);
        if (!buffer->bytes) abort();
    }
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
    buffer->bytes[buffer->length] = '\0';
}

/* ---- What a step prints. It must also reach the real standard output. ---- */

static int real_output, relayed[2], is_terminal;
static pthread_t relay;

static ssize_t pass_on(void *unused, const char *bytes, size_t length) {
    (void)unused;
    if (printed.length < MOST_PRINTED) add(&printed, bytes, length);
    struct iovec piece = {(void *)bytes, length};
    return writev(real_output, &piece, 1);
}

static void *relay_output(void *unused) {
    char bytes[4096];
    struct iovec piece = {bytes, sizeof bytes};
    for (ssize_t length; (length = readv(relayed[0], &piece, 1)) > 0;) pass_on(unused, bytes, (size_t)length);
    return NULL;
}

static void release(int descriptor) { fclose(fdopen(descriptor, descriptor == relayed[0] ? "r" : "w")); }

/* At a terminal a prompt must be out before the read that follows it, which a relay cannot promise. */
static void replace_stdout(void) {
#ifdef __APPLE__
    stdout = fwopen(NULL, (int (*)(void *, const char *, int))pass_on);
#else
    stdout = fopencookie(NULL, "w", (cookie_io_functions_t){.write = pass_on});
#endif
    setvbuf(stdout, NULL, _IONBF, 0);
}

static void start_collecting(void) {
    fflush(stdout);
    printed.length = 0;
    if (is_terminal) return;
    if (pipe(relayed) || pthread_create(&relay, NULL, relay_output, NULL)) abort();
    dup2(relayed[1], STDOUT_FILENO);
    release(relayed[1]);
}

static void stop_collecting(void) {
    if (!is_in_step || getpid() != own_process) return;
    is_in_step = 0;
    fflush(stdout);
    if (is_terminal) return;
    dup2(real_output, STDOUT_FILENO);
    pthread_join(relay, NULL);
    release(relayed[0]);
}

void turnmark_print(const char *bytes, size_t length) { fwrite(bytes, 1, length, stdout); }

/* ---- The steps ---- */

/* Moves on to the next object in the file's list of steps, and notes the two keys that are only known at run time. */
static struct wishes next_wishes(void) {
    enum { STEP_DEPTH = 3 };
    static size_t place;
    static int depth;
    struct wishes found = {0, 0};
    while (place < document.length) {
        const char *here = document.bytes + place++;
        if (*here == '"') {
            found.discard |= depth == STEP_DEPTH && !strncmp(here, "\"discard\":", 10);
            found.show |= depth == STEP_DEPTH && !strncmp(here, "\"show\":", 7);
            while (document.bytes[place] != '"') place += document.bytes[place] == '\\' ? 2 : 1;
            place++;
        }
        depth += *here == '{' || *here == '[';
        if ((*here == '}' || *here == ']') && depth-- == STEP_DEPTH) break;
    }
    return found;
}

static void (*all_steps)(void);

static void answer_all(void) {
    if (getpid() != own_process) return;
    char bytes[4096];
    FILE *steps = fopen(getenv("TURNMARK_STEPS"), "r");
    results = fopen(getenv("TURNMARK_RESULTS"), "a");
    if (!steps || !results) abort();
    for (size_t length; (length = fread(bytes, 1, sizeof bytes, steps));) add(&document, bytes, length);
    fclose(steps);

    fflush(stdout);
    real_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    is_terminal = isatty(STDOUT_FILENO);
    if (is_terminal) replace_stdout();
    atexit(stop_collecting);
    fputs("{\"event\":\"loaded\"}\n", results);
    fflush(results);
    all_steps();
}

void turnmark_run(void (*steps)(void), int after_main) {
    all_steps = steps;
    own_process = getpid();
    if (after_main) {
        atexit(answer_all);
    } else {
        answer_all();
        exit(0);
    }
}

void turnmark_begin(void) {
    char number[16];
    snprintf(number, sizeof number, "%d", ++step);
    /* For the probe, which counts what one step prints. */
    setenv("TURNMARK_STEP", number, 1);
    wishes = next_wishes();
    answer.length = 0;
    has_outcome = 0;
    start_collecting();
    is_in_step = 1;
}

void turnmark_end(void) {
    if (getpid() != own_process) exit(0);
    stop_collecting();
    if (!has_outcome) {
        turnmark_key("value");
        turnmark_json("null");
    }
    turnmark_key("printed");
    turnmark_text(printed.bytes, printed.length);
    turnmark_json("}\n");
    fwrite(answer.bytes, 1, answer.length, results);
    fflush(results);
}

int turnmark_wants_value(void) { return !wishes.discard || wishes.show; }
int turnmark_wants_shown(void) { return wishes.show; }
void turnmark_keep(const void *pointer) { add(&kept, &pointer, sizeof pointer); }

/* ---- JSON ---- */

void turnmark_json(const char *json) { add(&answer, json, strlen(json)); }
void turnmark_name(const char *name) { turnmark_text(name, strlen(name)); }

void turnmark_key(const char *name) {
    /* An exception replaces whatever was written of the value. */
    if (!strcmp(name, "raised")) answer.length = 0;
    has_outcome |= strcmp(name, "private") && strcmp(name, "shows") && strcmp(name, "type");
    turnmark_json(answer.length ? "," : "{");
    turnmark_name(name);
    turnmark_json(":");
}

#define ADD_FORMATTED(...)                        \
    do {                                          \
        char text[40];                            \
        snprintf(text, sizeof text, __VA_ARGS__); \
        turnmark_json(text);                      \
    } while (0)

/* The length of the UTF-8 character that starts here, or 0 if none does. */
static size_t character_length(const unsigned char *bytes, size_t left) {
    unsigned first = bytes[0];
    size_t length = first < 0x80 ? 1 : first < 0xC2 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : first < 0xF5 ? 4 : 0;
    if (length > left) return 0;
    for (size_t index = 1; index < length; index++) {
        unsigned least = index > 1 ? 0x80 : first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
        unsigned most = index > 1 ? 0xBF : first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
        if (bytes[index] < least || bytes[index] > most) return 0;
    }
    return length;
}

void turnmark_text(const char *bytes, size_t length) {
    turnmark_json("\"");
    for (size_t place = 0; place < length;) {
        const unsigned char *here = (const unsigned char *)bytes + place;
        size_t width = character_length(here, length - place);
        /* turnmark carries a byte that is not text as the character U+10FE00 plus its value. */
        if (!width) ADD_FORMATTED("\\udbff\\ude%02x", *here);
        else if (*here == '\n') turnmark_json("\\n");
        else if (*here < ' ' || *here == '"' || *here == '\\') ADD_FORMATTED("\\u%04x", *here);
        else add(&answer, here, width);
        place += width ? width : 1;
    }
    turnmark_json("\"");
}

void turnmark_string(const char *start, size_t most) {
    size_t length = 0;
    if (!start) {
        turnmark_json("null");
        return;
    }
    for (; length < most && length <= LARGEST_VALUE; length++) {
        int is_new_page = length == 0 || (uintptr_t)(start + length) % PAGE == 0;
        if (is_new_page && !is_readable(start + length)) {
            turnmark_other("a pointer that points to no string");
            return;
        }
        if (!start[length]) break;
    }
    turnmark_text(start, length);
}

void turnmark_signed(long long number) { ADD_FORMATTED("%lld", number); }

void turnmark_unsigned(unsigned long long number) {
    ADD_FORMATTED(number > INT64_MAX ? "{\"number\":\"%llu\"}" : "%llu", number);
}

/* With the fewest digits that read back the same, so that the float 0.1 equals the suite's 0.1. */
void turnmark_real(double number, int is_single) {
    char digits[32];
    if (!isfinite(number)) {
        ADD_FORMATTED("{\"number\":\"%s\"}", isnan(number) ? "nan" : number < 0 ? "-inf" : "inf");
        return;
    }
    for (int precision = 1; precision <= 16; precision++) {
        snprintf(digits, sizeof digits, "%.*e", precision, number);
        if (is_single ? strtof(digits, NULL) == (float)number : strtod(digits, NULL) == number) break;
    }
    turnmark_json(digits);
}

void turnmark_other(const char *description) {
    turnmark_json("{\"other\":");
    turnmark_name(description);
    turnmark_json("}");
}

void turnmark_begin_value(void) {
    turnmark_key("value");
    value_start = answer.length;
}

int turnmark_is_full(void) { return answer.length - value_start > LARGEST_VALUE; }

void turnmark_end_value(void) {
    if (!turnmark_is_full()) return;
    answer.length = value_start;
    turnmark_other("a value too large to compare");
}
