CFLAGS = -Wall -g

brackets: brackets.o stack.o

brackets.o stack.o: stack.h
