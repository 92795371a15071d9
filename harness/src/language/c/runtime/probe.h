/* The probe is loaded into a program that has already failed, to see where it goes wrong. It runs on Linux.
 *
 * calls.c follows what the program prints and reads, and decides when it is worth a look. snapshot.c then writes that
 * look to $TURNMARK_FINDINGS, as lines of words and hexadecimal numbers:
 *
 *   base ADDRESS            where the program was loaded
 *   stop WHY A B            why the look was taken, with two numbers that depend on that
 *   depth COUNT             how many calls were in progress
 *   frame PC CFA FP         the innermost of them that are in the program itself
 *   memory ADDRESS BYTES    part of its memory
 *   note KIND PC BYTES      something that it did on the way
 *   visited PC              a block of code that it ran, if it was built to say so */

#include <stddef.h>
#include <stdint.h>

#pragma GCC visibility push(hidden)

void find_program(void);
int is_in_program(uintptr_t address);
void visit(uintptr_t address);
void note(const char *kind, uintptr_t address, const char *text, size_t length);
/* Each replaces the one before. */
void take_snapshot(const char *why, uintptr_t first, uintptr_t second);
void save_findings(void);

#pragma GCC visibility pop
