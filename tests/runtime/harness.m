/* Compiled with -fno-objc-arc. */
#import "tests/runtime/harness.h"

#include <Block.h>
#include <fnmatch.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_TESTS = 128, MOST_THREADS = 16, TEXT_SIZE = 8192 };

static struct CMUnitTest tests[MOST_TESTS];
static size_t test_count;

static void run_in_pool(void **body)
{
    take_notes();
    @autoreleasepool {
        ((void (*)(void)) * body)();
    }
}

void add_test(const char *name, void (*body)(void))
{
    if (test_count == MOST_TESTS)
        abort();
    tests[test_count++] =
        (struct CMUnitTest){.name = name, .test_func = run_in_pool, .initial_state = (void *)body};
}

int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests(argv[0], tests, test_count, NULL, NULL) != 0;
}

static void append_word(char text[TEXT_SIZE], const char *word)
{
    size_t used = strlen(text);
    snprintf(text + used, TEXT_SIZE - used, "%s%s", used ? " " : "", word);
}

static pthread_mutex_t notes_lock = PTHREAD_MUTEX_INITIALIZER;
static char notes[TEXT_SIZE];

void note(const char *format, ...)
{
    char word[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(word, sizeof word, format, arguments);
    va_end(arguments);
    pthread_mutex_lock(&notes_lock);
    append_word(notes, word);
    pthread_mutex_unlock(&notes_lock);
}

const char *take_notes(void)
{
    static char taken[TEXT_SIZE];
    pthread_mutex_lock(&notes_lock);
    memcpy(taken, notes, sizeof taken);
    notes[0] = '\0';
    pthread_mutex_unlock(&notes_lock);
    return taken;
}

const char *names_in(void *list, const char *(*name_of)(void *))
{
    static char names[TEXT_SIZE];
    names[0] = '\0';
    for (void **item = list; item && *item; item++)
        append_word(names, name_of(*item));
    free(list);
    return names;
}

void assert_matches(const char *text, const char *pattern)
{
    if (fnmatch(pattern, text, 0) != 0)
        fail_msg("\"%s\" does not match \"%s\"", text, pattern);
}

static const char *read_and_close(int file)
{
    static char text[TEXT_SIZE];
    ssize_t length = pread(file, text, sizeof text - 1, 0);
    assert_true(length >= 0);
    text[length] = '\0';
    close(file);
    char *from_emulator = strstr(text, "qemu: uncaught target signal");
    if (from_emulator)
        *from_emulator = '\0';
    return text;
}

struct outcome run_in_child(void (^body)(void))
{
    int file = memfd_create("stderr", 0);
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(SIGSEGV, SIG_DFL); /* cmocka's handler would go on to the next test. */
        setenv("CMOCKA_TEST_ABORT", "1", true);
        dup2(file, STDERR_FILENO);
        body();
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return (struct outcome){status, read_and_close(file)};
}

static void assert_is_one_report(const char *output, const char *pattern)
{
    int start = 0;
    sscanf(output, "objc[%*d]: %n", &start);
    const char *end = strchr(output, '\n');
    if (start == 0 || !end || end[1])
        fail_msg("\"%s\" is not one line from the runtime", output);
    char line[TEXT_SIZE];
    snprintf(line, sizeof line, "%.*s", (int)(end - output - start), output + start);
    assert_matches(line, pattern);
}

void assert_dies(const char *pattern, void (^body)(void))
{
    struct outcome outcome = run_in_child(body);
    assert_is_one_report(outcome.output, pattern);
    assert_true(WIFSIGNALED(outcome.status) && WTERMSIG(outcome.status) == SIGABRT);
}

void assert_warns(const char *pattern, void (^body)(void))
{
    int file = memfd_create("stderr", 0), real_stderr = dup(STDERR_FILENO);
    dup2(file, STDERR_FILENO);
    body();
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    assert_is_one_report(read_and_close(file), pattern);
}

static void *run_block(void *body)
{
    ((void (^)(void))body)();
    Block_release(body);
    return NULL;
}

pthread_t start_thread(void (^body)(void))
{
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run_block, Block_copy(body)), 0);
    return thread;
}

void join_thread(pthread_t thread)
{
    assert_int_equal(pthread_join(thread, NULL), 0);
}

void run_threads(int count, void (^body)(int))
{
    pthread_t threads[MOST_THREADS];
    assert_in_range(count, 1, MOST_THREADS);
    for (int i = 0; i < count; i++) {
        threads[i] = start_thread(^{
            body(i);
        });
    }
    for (int i = 0; i < count; i++)
        join_thread(threads[i]);
}

void wait_until(bool (^condition)(void))
{
    while (!condition())
        sched_yield();
}

Class make_subclass(Class superclass)
{
    static _Atomic int made;
    char name[32];
    snprintf(name, sizeof name, "Made%d", made++);
    Class cls = objc_allocateClassPair(superclass, name, 0);
    objc_registerClassPair(cls);
    return cls;
}

SEL numbered_selector(int number)
{
    char name[32];
    snprintf(name, sizeof name, "selector%d", number);
    return sel_registerName(name);
}

static _Atomic int living_mortals;

@implementation Mortal

+ (int)living
{
    return living_mortals;
}

+ (instancetype)newWithLabel:(const char *)label
{
    Mortal *mortal = [self new];
    mortal.label = label;
    return mortal;
}

- (instancetype)init
{
    living_mortals++;
    return [super init];
}

- (void)dealloc
{
    if (_label)
        note("%s", _label);
    living_mortals--;
    [super dealloc];
}

@end
