/* What the code that is generated for a case's steps may call. It includes nothing, since it stands beside the
 * student's own names. */

#ifdef __cplusplus
extern "C" {
#endif

/* Runs the steps before main, or after it. */
void turnmark_run(void (*steps)(void), int after_main);

/* Each step lies between these two. With nothing added between them, its answer is null. */
void turnmark_begin(void);
void turnmark_end(void);

/* Whether the case wants this step's value, and its text. */
int turnmark_wants_value(void);
int turnmark_wants_shown(void);

/* These add to the answer, which is a JSON object. */
void turnmark_key(const char *name);
void turnmark_json(const char *json);
void turnmark_text(const char *bytes, __SIZE_TYPE__ length);
void turnmark_name(const char *name);
void turnmark_signed(long long number);
void turnmark_unsigned(unsigned long long number);
void turnmark_real(double number, int is_single);
void turnmark_other(const char *description);
/* A string that may be null or wild. */
void turnmark_string(const char *start, __SIZE_TYPE__ most);

/* A value lies between these two. One that grows too large is replaced by a description. */
void turnmark_begin_value(void);
int turnmark_is_full(void);
void turnmark_end_value(void);

/* Memory that a step was handed and cannot free is not the program's leak. */
void turnmark_keep(const void *pointer);

/* Prints through the C library's `stdout`. */
void turnmark_print(const char *bytes, __SIZE_TYPE__ length);

#ifdef __cplusplus
}
#endif
