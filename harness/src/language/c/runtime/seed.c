/* Stands in for rand and random: the numbers depend on $TURNMARK_SEED alone.
 *
 * They are those that the GNU C library gives after srand(seed), on every system. The definitions are weak, so a
 * program may still have a generator of its own by one of these names. */

#include <stdint.h>
#include <stdlib.h>

#define WEAK __attribute__((weak))

enum { LENGTH = 31, LAG = 3, WARM_UP = 310 };

static uint32_t state[LENGTH];
static unsigned place;

static uint32_t next(void) {
    uint32_t sum = state[(place + LAG) % LENGTH] += state[place];
    place = (place + 1) % LENGTH;
    return sum >> 1;
}

/* The priority puts this before the constructors of the program's own objects. */
__attribute__((constructor(101))) static void start(void) {
    const char *text = getenv("TURNMARK_SEED");
    int64_t word = (int32_t)(text ? strtoull(text, NULL, 10) : 1);
    word += word == 0;
    for (int index = 0; index < LENGTH; index++) {
        state[index] = (uint32_t)word;
        word = word * 16807 % INT32_MAX;
        word += word < 0 ? INT32_MAX : 0;
    }
    for (int count = 0; count < WARM_UP; count++) next();
}

WEAK int rand(void) { return (int)(next() & RAND_MAX); }
WEAK long random(void) { return next(); }
WEAK void srand(unsigned seed) { (void)seed; }
WEAK void srandom(unsigned seed) { (void)seed; }
