/* What the runtime's tests share. A test program is a file of TESTs; harness.m has its main(). */
#pragma once

#import <objc/NSObject.h>
#include <objc/objc-abi.h>
#include <objc/runtime.h>

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Tests run in the order of the file, each in an autorelease pool of its own. A pattern on the
 * command line picks some. */
#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void add_##name(void)                                      \
    {                                                                                              \
        add_test(#name, name);                                                                     \
    }                                                                                              \
    static void name(void)
void add_test(const char *name, void (*body)(void));

/* A function as the IMP that it is, and a messenger or an IMP as the function that it is. */
#define AS_IMP(function) ((IMP)(void *)(function))
#define AS_FUNCTION(imp, result, ...) ((result(*)(__VA_ARGS__))(void *)(imp))

/* A log of what happened, for checking the order. assert_notes() takes them, joined by spaces. */
__attribute__((format(printf, 1, 2))) void note(const char *format, ...);
const char *take_notes(void);
#define assert_notes(expected) assert_string_equal(take_notes(), expected)

/* Each pattern is a shell glob for one line from the runtime, after its "objc[PID]: ". */
void assert_dies(const char *pattern, void (^body)(void));
void assert_warns(const char *pattern, void (^body)(void));

/* Runs `body` in a child process. `output` is its standard error, until the next call. */
struct outcome {
    int status;
    const char *output;
};
struct outcome run_in_child(void (^body)(void));
void assert_matches(const char *text, const char *pattern);

pthread_t start_thread(void (^body)(void));
void join_thread(pthread_t thread);
void run_threads(int count, void (^body)(int index));
void wait_until(bool (^condition)(void));

/* A registered class with a name that no other has. */
Class make_subclass(Class superclass);

/* "selector0", "selector1"... */
SEL numbered_selector(int number);

/* For a Method, Ivar... list from a "copy" function, which it frees: the names, joined by spaces.
 */
const char *names_in(void *list, const char *(*name_of)(void *item));
#define NAMES_IN(list, name_of) names_in((void *)(list), (const char *(*)(void *))(void *)(name_of))

#ifdef __cplusplus
}
#endif

/* Counts its living instances, and notes the death of one that has a label. */
@interface Mortal : NSObject
@property (class, readonly) int living;
@property (nonatomic) const char *label;
+ (instancetype)newWithLabel:(const char *)label;
@end
