/* A stack of characters, with no limit on its size. */

#ifndef STACK_H
#define STACK_H

#include <stdbool.h>
#include <stddef.h>

typedef struct stack Stack;

Stack *stack_new(void);
void stack_free(Stack *stack);

size_t stack_size(const Stack *stack);
void stack_push(Stack *stack, char item);

/* Removes the top item and stores it in *item. If the stack is empty, it changes nothing and returns false. */
bool stack_pop(Stack *stack, char *item);

#endif
