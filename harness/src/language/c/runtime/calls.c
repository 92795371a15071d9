/* Follows what a program prints and reads, and takes a snapshot at the moment that $TURNMARK_WATCH asks for:
 *
 *   printed   when it prints the byte at $TURNMARK_OFFSET, counted within the step $TURNMARK_WATCHED_STEP if that is set
 *   reading   before each read, so that the last shows where it was left waiting
 *   sleeping  after $TURNMARK_OFFSET microseconds on the clock
 *   looping   now and then, in its outermost loop, until it has printed $TURNMARK_OFFSET bytes
 *
 * A crash is always worth a snapshot. See probe.h. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "probe.h"

#define CALLER ((uintptr_t)__builtin_return_address(0) - 1)
/* The function of this name that the program would have called. */
#define REAL(name, type, ...) \
    ({ static void *real; (type (*)(__VA_ARGS__))(real ? real : (real = dlsym(RTLD_NEXT, name))); })
/* Defines a function under a name that the C library's headers might otherwise redirect or inline. */
#define REPLACE(name, type, ...) \
    type replaced_##name(__VA_ARGS__) __asm__(#name); \
    type replaced_##name(__VA_ARGS__)

static enum { CRASHES, PRINTED, READING, SLEEPING, LOOPING } watched;
static const char *watched_step;
static size_t printed, offset;
static int counts_errors;
/* What the program does after its first wrong text cannot have caused it. */
static int is_past_the_fault;

/* ---- Loops. Time is counted in blocks of code, so that every run stops at the same place. ---- */

enum { FIRST_WINDOW = 1 << 10, LAST_WINDOW = 1 << 26, COST_OF_A_CALL = 64 };

static uint64_t ticks, window_end = FIRST_WINDOW;
/* The outermost call that has run any code in this window, and the first and last of that code. */
static uintptr_t outermost, lowest, highest;

void __sanitizer_cov_trace_pc(void) {
    uintptr_t pc = CALLER, level = (uintptr_t)__builtin_frame_address(0);
    if (!is_past_the_fault) visit(pc);
    if (watched != LOOPING) return;
    if (level > outermost) outermost = level, lowest = highest = pc;
    if (level == outermost && pc < lowest) lowest = pc;
    if (level == outermost && pc > highest) highest = pc;
    if (++ticks < window_end) return;
    /* It waits a while for the loop to come round to its end. */
    if ((level != outermost || pc != highest) && ticks < window_end * 3 / 2) return;
    take_snapshot("looping", lowest, highest);
    if (window_end >= LAST_WINDOW) _exit(0);
    window_end *= 2;
    outermost = 0;
}

/* ---- Printing ---- */

/* Which value after the format, from 1, gives the watched byte. It is 0 for anything else. */
static uintptr_t culprit;

/* Formats ever more of the format, until that reaches the byte at `place` within this call's text. */
static uintptr_t find_culprit(const char *format, va_list values, size_t place) {
    char part[512];
    uintptr_t number = 0;
    for (const char *start = format; (start = strchr(start, '%')) && strlen(format) < sizeof part;) {
        const char *end = start + 1 + strcspn(start + 1, "diouxXeEfFgGaAcspn%");
        if (!*end || *end == 'n') break;
        size_t lengths[2];
        for (int side = 0; side < 2; side++) {
            va_list copy;
            va_copy(copy, values);
            snprintf(part, (size_t)((side ? end + 1 : start) - format) + 1, "%s", format);
            lengths[side] = (size_t)vsnprintf(NULL, 0, part, copy);
            va_end(copy);
        }
        for (; start < end; start++) number += *start == '*';
        number += *start++ != '%';
        if (place < lengths[1]) return place >= lengths[0] && *end != '%' ? number : 0;
    }
    return 0;
}

static void count(int descriptor, long length) {
    ticks += COST_OF_A_CALL;
    if (length <= 0 || is_past_the_fault || !(descriptor == 1 || (descriptor == 2 && counts_errors))) return;
    const char *step = watched_step ? getenv("TURNMARK_STEP") : NULL;
    if (watched_step && (!step || strcmp(step, watched_step))) return;
    printed += (size_t)length;
    if (printed <= offset) return;
    if (watched == LOOPING) _exit(0);
    if (watched != PRINTED) return;
    is_past_the_fault = 1;
    take_snapshot("printed", culprit, 0);
}

static void count_on(FILE *stream, long length) { count(stream == stdout ? 1 : stream == stderr ? 2 : -1, length); }

REPLACE(vfprintf, int, FILE *stream, const char *format, va_list values) {
    /* A sanitizer's version may come back to this one. */
    static __thread int is_nested;
    int was_nested = is_nested++;
    va_list unused;
    va_copy(unused, values);
    int length = REAL("vfprintf", int, FILE *, const char *, va_list)(stream, format, values);
    is_nested--;
    int reaches_offset = watched == PRINTED && !is_past_the_fault && length > 0 && printed + (size_t)length > offset;
    if (reaches_offset) culprit = find_culprit(format, unused, offset - printed);
    va_end(unused);
    if (!was_nested) count_on(stream, length);
    culprit = 0;
    return length;
}

#define PRINT_FORMATTED(stream) {                           \
    va_list values;                                         \
    va_start(values, format);                               \
    int length = replaced_vfprintf(stream, format, values); \
    va_end(values);                                         \
    return length;                                          \
}

REPLACE(printf, int, const char *format, ...) PRINT_FORMATTED(stdout)
REPLACE(fprintf, int, FILE *stream, const char *format, ...) PRINT_FORMATTED(stream)
REPLACE(vprintf, int, const char *format, va_list values) { return replaced_vfprintf(stdout, format, values); }

REPLACE(putc, int, int byte, FILE *stream) {
    int result = REAL("putc", int, int, FILE *)(byte, stream);
    count_on(stream, 1);
    return result;
}

REPLACE(fputc, int, int byte, FILE *stream) { return replaced_putc(byte, stream); }
REPLACE(putchar, int, int byte) { return replaced_putc(byte, stdout); }

REPLACE(puts, int, const char *text) {
    int result = REAL("puts", int, const char *)(text);
    count_on(stdout, (long)strlen(text) + 1);
    return result;
}

REPLACE(fputs, int, const char *text, FILE *stream) {
    int result = REAL("fputs", int, const char *, FILE *)(text, stream);
    count_on(stream, (long)strlen(text));
    return result;
}

REPLACE(fwrite, size_t, const void *items, size_t size, size_t number, FILE *stream) {
    size_t written = REAL("fwrite", size_t, const void *, size_t, size_t, FILE *)(items, size, number, stream);
    count_on(stream, (long)(written * size));
    return written;
}

REPLACE(write, ssize_t, int descriptor, const void *bytes, size_t length) {
    ssize_t written = REAL("write", ssize_t, int, const void *, size_t)(descriptor, bytes, length);
    count(descriptor, written);
    return written;
}

/* std::ios_base::sync_with_stdio. While they stay in step, the C++ streams use the functions that are followed here. */
REPLACE(_ZNSt8ios_base15sync_with_stdioEb, int, void) { return 1; }

/* ---- Reading ---- */

/* The byte at which the last read stopped, if it was a scanf that had to look at it; and where that read is. */
static int left_over = EOF;
static uintptr_t last_read;

static void remark(const char *kind, uintptr_t caller, const char *text, size_t length) {
    if (!is_past_the_fault) note(kind, caller, text, length);
}

static void before_reading(FILE *stream, uintptr_t caller, int takes_line_breaks) {
    ticks += COST_OF_A_CALL;
    if (stream != stdin) return;
    if (takes_line_breaks && left_over == '\n') remark("left_over", caller, "", 0);
    left_over = EOF;
    last_read = caller;
    if (watched == READING) take_snapshot("reading", 0, 0);
}

/* Only for a stream that has a byte ready, or it would wait for one. */
static int peek(FILE *stream) {
    return feof(stream) ? EOF : ungetc(REAL("getc", int, FILE *)(stream), stream);
}

/* How many values a format stores, and its last conversion if nothing follows that. */
static int count_conversions(const char *format, char *last) {
    int conversions = 0;
    for (const char *place = format; *place; place++) {
        *last = '\0';
        if (*place != '%' || *++place == '%') continue;
        int is_stored = *place != '*';
        size_t width = strspn(place, "*0123456789");
        place += width + strspn(place + width, "hlLjztm");
        if (!*place) break;
        conversions += is_stored && *place != 'n';
        *last = width ? '\0' : *place;
        if (*place == '[' && !(place = strchr(place + (place[1] == '^' ? 2 : 1) + 1, ']'))) break;
    }
    return conversions;
}

static int scan(const char *name, FILE *stream, const char *format, va_list values, uintptr_t caller) {
    static int (*real)(FILE *, const char *, va_list);
    if (!real) real = dlsym(RTLD_NEXT, name);
    before_reading(stream, caller, !strncmp(format, "%c", 2) || !strncmp(format, "%[^\n", 4));
    int stored = real(stream, format, values);
    if (stream != stdin) return stored;
    char last = '\0';
    if (stored < count_conversions(format, &last)) {
        char met = (char)peek(stream);
        remark(feof(stream) ? "ended" : "unmatched", caller, &met, 1);
    } else if (last && strchr("diufgs[", last)) {
        left_over = peek(stream);
        if (left_over == '.' && strchr("diu", last)) remark("fraction", caller, "", 0);
        if (left_over == ' ' && last != 's') left_over = EOF;
    }
    return stored;
}

#define SCAN(name, stream) {                                       \
    va_list values;                                                \
    va_start(values, format);                                      \
    int stored = scan(name, stream, format, values, CALLER);       \
    va_end(values);                                                \
    return stored;                                                 \
}

REPLACE(scanf, int, const char *format, ...) SCAN("vfscanf", stdin)
REPLACE(__isoc99_scanf, int, const char *format, ...) SCAN("__isoc99_vfscanf", stdin)
REPLACE(__isoc23_scanf, int, const char *format, ...) SCAN("__isoc23_vfscanf", stdin)
REPLACE(__isoc99_fscanf, int, FILE *stream, const char *format, ...) SCAN("__isoc99_vfscanf", stream)
REPLACE(__isoc23_fscanf, int, FILE *stream, const char *format, ...) SCAN("__isoc23_vfscanf", stream)

static int get_byte(FILE *stream, uintptr_t caller) {
    before_reading(stream, caller, 1);
    return REAL("getc", int, FILE *)(stream);
}

REPLACE(getc, int, FILE *stream) { return get_byte(stream, CALLER); }
REPLACE(fgetc, int, FILE *stream) { return get_byte(stream, CALLER); }
REPLACE(getchar, int, void) { return get_byte(stdin, CALLER); }

REPLACE(gets, char *, char *line) {
    before_reading(stdin, CALLER, 1);
    return REAL("gets", char *, char *)(line);
}

REPLACE(fgets, char *, char *line, int size, FILE *stream) {
    before_reading(stream, CALLER, 1);
    char *result = REAL("fgets", char *, char *, int, FILE *)(line, size, stream);
    if (!result && stream == stdin) remark("ended", CALLER, "", 0);
    return result;
}

REPLACE(strcmp, int, const char *left, const char *right) {
    int order = REAL("strcmp", int, const char *, const char *)(left, right);
    size_t same = 0;
    while (left[same] && left[same] == right[same]) same++;
    const char *longer = left[same] ? left : right;
    int is_other_over = !left[same] || !right[same];
    if (same && is_other_over && longer[same] == '\n' && !longer[same + 1]) remark("line_break", CALLER, longer, same % 64);
    return order;
}

/* ---- The start and the end ---- */

static void on_signal(int number, siginfo_t *details, void *unused) {
    (void)unused;
    if (!is_past_the_fault) take_snapshot("signal", (uintptr_t)number, (uintptr_t)details->si_addr);
    signal(number, SIG_DFL);
    raise(number);
}

__attribute__((constructor)) static void start(void) {
    static const char *const NAMES[] = {"", "printed", "reading", "sleeping", "looping"};
    static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGALRM};
    static char spare_stack[1 << 17];
    const char *watch = getenv("TURNMARK_WATCH"), *place = getenv("TURNMARK_OFFSET");
    /* A program that this one starts is not probed. */
    unsetenv("LD_PRELOAD");
    find_program();
    for (size_t index = 0; watch && index < sizeof NAMES / sizeof *NAMES; index++) {
        if (!strcmp(watch, NAMES[index])) watched = index;
    }
    offset = place ? strtoull(place, NULL, 10) : SIZE_MAX;
    watched_step = getenv("TURNMARK_WATCHED_STEP");
    counts_errors = !watched_step && isatty(STDOUT_FILENO);

    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t index = 0; index < sizeof SIGNALS / sizeof *SIGNALS; index++) sigaction(SIGNALS[index], &action, NULL);
    struct itimerval timer = {.it_value = {(time_t)(offset / 1000000), (suseconds_t)(offset % 1000000)}};
    if (watched == SLEEPING) setitimer(ITIMER_REAL, &timer, NULL);
}

__attribute__((destructor)) static void finish(void) {
    uintptr_t reader = last_read;
    char word[2];
    is_past_the_fault = 1;
    /* The rest of the line is already in the stream's buffer. */
    if (left_over == ' ' && fscanf(stdin, "%*[ ]%1[^\r\n]", word) == 1) note("first_word", reader, "", 0);
    save_findings();
}
