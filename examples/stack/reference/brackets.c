/* Says whether the round and square brackets of its input are balanced. */

#include <stdio.h>

#include "stack.h"

int main(void) {
    Stack *awaited = stack_new();
    bool is_matched = true;
    int next;
    while (is_matched && (next = getchar()) != EOF) {
        char closer;
        if (next == '(' || next == '[') {
            stack_push(awaited, next == '(' ? ')' : ']');
        } else if (next == ')' || next == ']') {
            is_matched = stack_pop(awaited, &closer) && closer == next;
        }
    }
    if (is_matched && stack_size(awaited) == 0) {
        puts("balanced");
    } else {
        puts("unbalanced");
    }
    stack_free(awaited);
    return 0;
}
