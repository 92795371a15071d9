/* Writes down a program's calls in progress and the memory that its variables may need. See probe.h. */

#define _GNU_SOURCE
#include <link.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unwind.h>

#include "probe.h"
#include "readable.h"

enum {
    MOST_FRAMES = 8,
    MOST_DEPTH = 2000,
    MOST_NOTES = 32,
    /* Of a larger frame or data segment, this much of each end is kept. */
    MOST_AT_EACH_END = 24000,
    /* How much is kept of what a pointer points to. */
    TARGET_SIZE = 256,
    MOST_CODE = 1 << 20,
};

#if defined __x86_64__
enum { FRAME_POINTER = 6 };
#else
enum { FRAME_POINTER = 29 };
#endif

struct range {
    uintptr_t start, end;
};

struct frame {
    uintptr_t pc, bottom, top, pointer;
};

struct text {
    size_t length;
    char bytes[400000];
};

static uintptr_t base;
static struct range code, data;
static struct text snapshot, notes, visits;
static char visited[MOST_CODE];
static struct frame frames[MOST_FRAMES];
static int frame_count, depth;
static const char *findings;

static int read_segments(struct dl_phdr_info *program, size_t size, void *unused) {
    (void)size, (void)unused;
    base = program->dlpi_addr;
    for (int index = 0; index < program->dlpi_phnum; index++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[index];
        struct range range = {base + segment->p_vaddr, base + segment->p_vaddr + segment->p_memsz};
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_X) code = range;
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W) data = range;
    }
    /* The program comes first, and its libraries do not matter. */
    return 1;
}

void find_program(void) {
    findings = getenv("TURNMARK_FINDINGS");
    dl_iterate_phdr(read_segments, NULL);
}

int is_in_program(uintptr_t address) { return code.start <= address && address < code.end; }

/* ---- Text, with no call that is unsafe in a signal handler or that a sanitizer would check ---- */

static const char DIGITS[] = "0123456789abcdef";

static void put_word(struct text *text, const char *word) {
    while (*word && text->length < sizeof text->bytes) text->bytes[text->length++] = *word++;
}

static void put_number(struct text *text, uintptr_t number) {
    char word[18] = " ";
    for (int place = 16; place > 0; place--, number /= 16) word[place] = DIGITS[number % 16];
    put_word(text, word);
}

static void put_bytes(struct text *text, const unsigned char *bytes, size_t length) {
    put_word(text, " ");
    for (size_t index = 0; index < length; index++) {
        put_word(text, (char[]){DIGITS[bytes[index] / 16], DIGITS[bytes[index] % 16], '\0'});
    }
}

void visit(uintptr_t address) {
    if (address - code.start >= MOST_CODE || visited[address - code.start]) return;
    visited[address - code.start] = 1;
    put_word(&visits, "\nvisited");
    put_number(&visits, address);
}

void note(const char *kind, uintptr_t address, const char *text, size_t length) {
    static struct {
        const char *kind;
        uintptr_t address;
    } made[MOST_NOTES];
    static int count;
    for (int index = 0; index < count; index++) {
        if (made[index].kind == kind && made[index].address == address) return;
    }
    if (count == MOST_NOTES || !is_in_program(address)) return;
    made[count].kind = kind;
    made[count++].address = address;
    put_word(&notes, "\nnote ");
    put_word(&notes, kind);
    put_number(&notes, address);
    put_bytes(&notes, (const unsigned char *)text, length);
}

/* ---- Memory ---- */

/* Keeps a range up to its first page that cannot be read, and what `levels` of its pointers point to. */
static void keep(uintptr_t start, uintptr_t end, int levels) {
    uintptr_t reach = start;
    while (reach < end && is_readable((void *)reach)) reach = (reach / PAGE + 1) * PAGE;
    if (reach < end) end = reach;
    if (start >= end || snapshot.length + 2 * (end - start) + 64 > sizeof snapshot.bytes) return;
    if (!levels) {
        put_word(&snapshot, "\nmemory");
        put_number(&snapshot, start);
        put_bytes(&snapshot, (const unsigned char *)start, end - start);
        return;
    }
    /* Variables that are not arrays gather at the ends of a frame, so the middle of a large one is passed over. */
    for (uintptr_t place = (start + 7) / 8 * 8; place + 8 <= end; place += 8) {
        uintptr_t target = *(uintptr_t *)place;
        int is_near_an_end = place - start < TARGET_SIZE || end - place < TARGET_SIZE;
        if (!is_near_an_end || target < PAGE || target >> 48 || is_in_program(target)) continue;
        keep(target, target + (levels > 1 ? 64 : TARGET_SIZE), levels - 1);
    }
}

static void keep_ends(uintptr_t start, uintptr_t end) {
    int is_large = end - start > 2 * MOST_AT_EACH_END;
    keep(is_large ? end - MOST_AT_EACH_END : start, end, 0);
    if (is_large) keep(start, start + MOST_AT_EACH_END, 0);
}

/* ---- Calls in progress ---- */

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *unused) {
    (void)unused;
    int is_exact;
    uintptr_t pc = _Unwind_GetIPInfo(context, &is_exact);
    /* This is where the frame before ends, too. */
    uintptr_t bottom = _Unwind_GetCFA(context);
    if (frame_count && !frames[frame_count - 1].top) frames[frame_count - 1].top = bottom;
    pc -= !is_exact;
    if (is_in_program(pc) && frame_count < MOST_FRAMES) {
        frames[frame_count] = (struct frame){pc, bottom, 0, _Unwind_GetGR(context, FRAME_POINTER)};
        frame_count++;
    }
    return ++depth < MOST_DEPTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static sigjmp_buf on_damaged_stack;

static void give_up_unwinding(int signal) { siglongjmp(on_damaged_stack, signal); }

static void find_frames(void) {
    struct sigaction guard = {.sa_handler = give_up_unwinding, .sa_flags = SA_NODEFER | SA_ONSTACK}, before;
    frame_count = depth = 0;
    sigaction(SIGSEGV, &guard, &before);
    if (!sigsetjmp(on_damaged_stack, 1)) _Unwind_Backtrace(add_frame, NULL);
    sigaction(SIGSEGV, &before, NULL);
}

void take_snapshot(const char *why, uintptr_t first, uintptr_t second) {
    find_frames();
    snapshot.length = 0;
    put_word(&snapshot, "\nstop ");
    put_word(&snapshot, why);
    put_number(&snapshot, first);
    put_number(&snapshot, second);
    put_word(&snapshot, "\ndepth");
    put_number(&snapshot, (uintptr_t)depth);
    for (struct frame *frame = frames; frame < frames + frame_count; frame++) {
        put_word(&snapshot, "\nframe");
        put_number(&snapshot, frame->pc);
        put_number(&snapshot, frame->top);
        put_number(&snapshot, frame->pointer);
    }
    keep_ends(data.start, data.end);
    for (struct frame *frame = frames; frame < frames + frame_count && frame->top; frame++) {
        /* A function that calls no other may keep its variables in the 128 bytes below the stack pointer. */
        uintptr_t bottom = frame->bottom - 128;
        keep_ends(bottom, frame->top);
        keep(bottom, frame->top, 1);
        if (frame == frames) keep(bottom, frame->top, 2);
    }
    keep(data.start, data.end, 1);
    save_findings();
}

/* The program may be stopped at any moment, so the file is replaced whole. It may also have a `write` of its own. */
void save_findings(void) {
    static struct text draft, heading;
    if (!findings) return;
    draft.length = heading.length = 0;
    put_word(&draft, findings);
    put_word(&draft, "~");
    put_word(&heading, "base");
    put_number(&heading, base);
    long file = syscall(SYS_openat, AT_FDCWD, draft.bytes, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    struct text *parts[] = {&heading, &notes, &visits, &snapshot};
    for (size_t index = 0; index < sizeof parts / sizeof *parts; index++) {
        syscall(SYS_write, file, parts[index]->bytes, parts[index]->length);
    }
    syscall(SYS_close, file);
    syscall(SYS_renameat2, AT_FDCWD, draft.bytes, AT_FDCWD, findings, 0);
}
