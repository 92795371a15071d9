/* Lets steps run on a library. The program's own main, if it has one, takes this one's place. */

__attribute__((weak)) int main(void) { return 0; }
