#include "stack.h"

#include <stdlib.h>

struct stack {
    char *items;
    size_t size;
    size_t room;
};

static void *or_exit(void *memory) {
    if (memory == NULL) {
        exit(EXIT_FAILURE);
    }
    return memory;
}

Stack *stack_new(void) {
    return or_exit(calloc(1, sizeof(Stack)));
}

void stack_free(Stack *stack) {
    free(stack->items);
    free(stack);
}

size_t stack_size(const Stack *stack) {
    return stack->size;
}

void stack_push(Stack *stack, char item) {
    if (stack->size == stack->room) {
        stack->room = 2 * stack->room + 8;
        stack->items = or_exit(realloc(stack->items, stack->room));
    }
    stack->items[stack->size++] = item;
}

bool stack_pop(Stack *stack, char *item) {
    if (stack->size == 0) {
        return false;
    }
    *item = stack->items[--stack->size];
    return true;
}
