/* How generated C code describes a type to shapes.c, which then writes a value of that type. */

enum turnmark_kind {
    TURNMARK_OTHER,
    TURNMARK_BOOL,
    TURNMARK_CHAR,
    TURNMARK_SIGNED,
    TURNMARK_UNSIGNED,
    TURNMARK_REAL,
    TURNMARK_STRING,
    TURNMARK_POINTER,
    TURNMARK_STRUCT,
    TURNMARK_STRUCT_POINTER
};

/* What is left of a type without its array dimensions. */
struct turnmark_leaf {
    enum turnmark_kind kind;
    const char *name;
    /* Which of the program's structs it is, or points to. */
    int record;
};

struct turnmark_shape {
    struct turnmark_leaf leaf;
    int dimensions;
    /* The size of the whole, of an element, of an element of that, and so on. */
    __SIZE_TYPE__ sizes[4];
};

void turnmark_field(int record, const char *name, __SIZE_TYPE__ offset, struct turnmark_shape shape);
void turnmark_send(const void *value, struct turnmark_shape shape);

#define TURNMARK_SAME(A, B) __builtin_types_compatible_p(A, B)
/* The comma makes an array decay to a pointer. */
#define TURNMARK_IS_ARRAY(T) (!TURNMARK_SAME(T, __typeof__((void)0, *(T *)0)))
#define TURNMARK_ELEMENT(T) __typeof__(*__builtin_choose_expr(TURNMARK_IS_ARRAY(T), *(T *)0, (T *)0))

#define TURNMARK_IF(T, kind, record) TURNMARK_SAME(turnmark_3, T) ? (struct turnmark_leaf){kind, #T, record} :
#define TURNMARK_IF_RECORD(T, record)                     \
    TURNMARK_IF(T, TURNMARK_STRUCT, record)               \
    TURNMARK_IF(T *, TURNMARK_STRUCT_POINTER, record)     \
    TURNMARK_IF(const T *, TURNMARK_STRUCT_POINTER, record)

/* The generated code defines TURNMARK_RECORDS, with one TURNMARK_IF_RECORD for each struct. */
#define TURNMARK_LEAF                                                                                           \
    (TURNMARK_SAME(turnmark_3, _Bool) ? (struct turnmark_leaf){TURNMARK_BOOL, "bool", 0} :                      \
     TURNMARK_IF(char, TURNMARK_CHAR, 0)                                                                        \
     TURNMARK_IF(signed char, TURNMARK_SIGNED, 0) TURNMARK_IF(unsigned char, TURNMARK_UNSIGNED, 0)              \
     TURNMARK_IF(short, TURNMARK_SIGNED, 0) TURNMARK_IF(unsigned short, TURNMARK_UNSIGNED, 0)                   \
     TURNMARK_IF(int, TURNMARK_SIGNED, 0) TURNMARK_IF(unsigned int, TURNMARK_UNSIGNED, 0)                       \
     TURNMARK_IF(long, TURNMARK_SIGNED, 0) TURNMARK_IF(unsigned long, TURNMARK_UNSIGNED, 0)                     \
     TURNMARK_IF(long long, TURNMARK_SIGNED, 0) TURNMARK_IF(unsigned long long, TURNMARK_UNSIGNED, 0)           \
     TURNMARK_IF(float, TURNMARK_REAL, 0) TURNMARK_IF(double, TURNMARK_REAL, 0)                                 \
     TURNMARK_IF(long double, TURNMARK_REAL, 0)                                                                 \
     TURNMARK_IF(char *, TURNMARK_STRING, 0) TURNMARK_IF(const char *, TURNMARK_STRING, 0)                      \
     TURNMARK_IF(int *, TURNMARK_POINTER, 0) TURNMARK_IF(double *, TURNMARK_POINTER, 0)                         \
     TURNMARK_IF(void *, TURNMARK_POINTER, 0) TURNMARK_RECORDS                                                  \
     __builtin_classify_type(*(turnmark_3 *)0) == __builtin_classify_type((void *)0)                            \
         ? (struct turnmark_leaf){TURNMARK_POINTER, "pointer", 0}                                               \
         : (struct turnmark_leaf){TURNMARK_OTHER, "another type", 0})

#define TURNMARK_SHAPE(T)                                                                                       \
    ({                                                                                                          \
        typedef T turnmark_0;                                                                                   \
        typedef TURNMARK_ELEMENT(turnmark_0) turnmark_1;                                                        \
        typedef TURNMARK_ELEMENT(turnmark_1) turnmark_2;                                                        \
        typedef TURNMARK_ELEMENT(turnmark_2) turnmark_3;                                                        \
        (struct turnmark_shape){                                                                                \
            TURNMARK_LEAF,                                                                                      \
            TURNMARK_IS_ARRAY(turnmark_0) + TURNMARK_IS_ARRAY(turnmark_1) + TURNMARK_IS_ARRAY(turnmark_2),      \
            {sizeof(turnmark_0), sizeof(turnmark_1), sizeof(turnmark_2), sizeof(turnmark_3)}};                  \
    })

#define TURNMARK_FIELD(T, record, field) \
    turnmark_field(record, #field, __builtin_offsetof(T, field), TURNMARK_SHAPE(__typeof__(((T *)0)->field)));

/* Evaluates an expression once, and sends its value unless it has none. */
#define TURNMARK_SEND(...)                                                                                      \
    {                                                                                                           \
        enum { turnmark_is_void = TURNMARK_SAME(__typeof__(__VA_ARGS__), void) };                               \
        typedef __typeof__(__builtin_choose_expr(turnmark_is_void, 0, (__VA_ARGS__))) turnmark_type;            \
        __auto_type turnmark_value = __builtin_choose_expr(turnmark_is_void, ((__VA_ARGS__), 0), (__VA_ARGS__)); \
        const void *turnmark_place = &turnmark_value;                                                           \
        if (TURNMARK_IS_ARRAY(turnmark_type)) turnmark_place = *(void *const *)turnmark_place;                  \
        if (!turnmark_is_void) turnmark_send(turnmark_place, TURNMARK_SHAPE(turnmark_type));                    \
    }
