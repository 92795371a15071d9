/* Gives a `void main` the exit status 0. The build renames that function by defining `main` as a macro. */

#undef main

void turnmark_void_main(int count, char **arguments, char **environment);

int main(int count, char **arguments, char **environment) {
    turnmark_void_main(count, arguments, environment);
    return 0;
}
