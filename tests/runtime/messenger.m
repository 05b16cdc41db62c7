/* Arguments and results on every path through the messengers. Compiled with -fno-objc-arc. */
#import "tests/runtime/harness.h"

#include <errno.h>
#include <fenv.h>
#include <objcrt/cache.h>
#include <objcrt/tagged.h>
#include <objcrt/trace.h>

typedef float float4 __attribute__((vector_size(16)));

struct big {
    long words[8];
};

/* More than either CPU has registers for, so some of each kind are on the stack. */
#define PARAMETERS                                                                                 \
    long a, long b, long c, long d, long e, long f, long g, float4 p, float4 q, float4 r,          \
        float4 s, float4 t, float4 u, float4 v, float4 w, float4 x, long double y
#define QUAD(n) ((float4){n, (n) + 1, (n) + 2, (n) + 3})
#define ARGUMENTS                                                                                  \
    1, 2, 3, 4, 5, 6, 7, QUAD(8), QUAD(12), QUAD(16), QUAD(20), QUAD(24), QUAD(28), QUAD(32),      \
        QUAD(36), QUAD(40), 44.0L
enum { ARGUMENT_VALUES = 44 };

#define count_intact_arguments()                                                                   \
    count_in_order((long[]){a, b, c, d, e, f, g}, (float4[]){p, q, r, s, t, u, v, w, x}, y)

static long count_in_order(const long integers[7], const float4 vectors[9], long double last)
{
    long intact = last == ARGUMENT_VALUES;
    for (int i = 0; i < 7; i++)
        intact += integers[i] == 1 + i;
    for (int i = 0; i < 9 * 4; i++)
        intact += vectors[i / 4][i % 4] == 8 + i;
    return intact;
}

static long take_all(id self, SEL _cmd, PARAMETERS)
{
    return count_intact_arguments();
}

static struct big take_all_for_big(id self, SEL _cmd, PARAMETERS)
{
    return (struct big){{count_intact_arguments(), (long)self, (long)(void *)_cmd, [7] = 7}};
}

#ifdef __x86_64__
#define STRET(messenger) messenger##_stret
#else
#define STRET(messenger) messenger
#endif

/* Does the worst that user code on a slow path may do. */
static void clobber_registers(void)
{
    errno = EDOM;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx"))
        __asm__ volatile("vzeroall");
    __asm__ volatile(".irp r, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11\n mov $-1, %%\\r\n.endr\n"
                     ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n pcmpeqd %%xmm\\n, %%xmm\\n\n.endr" ::
                         : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "xmm0",
                           "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7");
#else
    __asm__ volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 18\n mov x\\n, #-1\n.endr\n"
                     ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n movi v\\n\\().16b, #255\n.endr" ::
                         : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x18", "v0", "v1",
                           "v2", "v3", "v4", "v5", "v6", "v7");
#endif
}

@interface Clobberer : NSObject
@end

@implementation Clobberer
+ (void)initialize
{
    clobber_registers();
}
@end

@interface Proxy : NSObject
@property (assign) id target;
@end

@implementation Proxy
- (id)forwardingTargetForSelector:(SEL)selector
{
    clobber_registers();
    return _target;
}
@end

typedef void (^check)(id receiver);

static void miss_and_hit(id receiver, check send)
{
    objcrt_cache_flush(object_getClass(receiver));
    for (int i = 0; i < 3; i++)
        send(receiver);
}

static void plain_counted_and_traced(id receiver, check send)
{
    miss_and_hit(receiver, send);
    objcrt_cache_set_counting(true);
    miss_and_hit(receiver, send);
    join_thread(start_thread(^{ /* A thread's first counted hit has a path of its own. */
                                send(receiver);
    }));
    objcrt_cache_set_counting(false);
    struct objcrt_trace *trace = objcrt_trace_start("*", NULL, 4);
    miss_and_hit(receiver, send);
    objcrt_trace_stop(trace);
}

static bool is_displaced(Class cls, SEL selector)
{
    size_t count;
    struct objcrt_cache_entry *entries = objcrt_cache_copy_entries(cls, &count);
    bool displaced = false;
    for (size_t i = 0; i < count; i++)
        displaced |= entries[i].selector == selector && entries[i].distance > 0;
    free(entries);
    return displaced;
}

static void displaced_until_sealed(id receiver, SEL selector, check send)
{
    Class cls = object_getClass(receiver);
    for (int rival = 0; !is_displaced(cls, selector); rival++) {
        assert_in_range(rival, 0, 10000);
        objcrt_cache_flush(cls);
        class_respondsToSelector(cls, numbered_selector(rival));
        class_respondsToSelector(cls, selector);
    }
    for (int sent = 0; is_displaced(cls, selector); sent++) {
        assert_in_range(sent, 0, 1000000);
        send(receiver);
    }
}

static id tagged_instance_of(Class cls)
{
    static unsigned next_tag = OBJCRT_FIRST_USER_TAG;
    assert_true(objcrt_tagged_register(next_tag, cls));
    return objcrt_tagged_make(next_tag++, 5);
}

/* The instance is made without a message, so the first that it gets runs +initialize. */
static id instance_with(SEL selector, IMP imp)
{
    Class cls = make_subclass([Clobberer class]);
    class_addMethod(cls, selector, imp, "");
    return class_createInstance(cls, 0);
}

static void on_every_path(SEL selector, IMP imp, check send)
{
    id receiver = instance_with(selector, imp);
    plain_counted_and_traced(receiver, send);
    plain_counted_and_traced(tagged_instance_of(object_getClass(receiver)), send);
    Proxy *proxy = [[Proxy new] autorelease];
    proxy.target = receiver;
    plain_counted_and_traced(proxy, send);
    displaced_until_sealed(receiver, selector, send);
    [receiver release];
}

TEST(every_argument_arrives)
{
    on_every_path(@selector(all), AS_IMP(take_all), ^(id receiver) {
        long intact = AS_FUNCTION(objc_msgSend, long, id, SEL, PARAMETERS)(receiver, @selector(all),
                                                                           ARGUMENTS);
        assert_int_equal(intact, ARGUMENT_VALUES);
    });
}

#ifdef __aarch64__ /* x86-64 passes it in r10, which its messengers need. */
__attribute__((naked)) static void return_static_chain(void)
{
    __asm__("mov x0, x18\n ret");
}

TEST(the_static_chain_arrives)
{
    on_every_path(@selector(chain), return_static_chain, ^(id receiver) {
        id (*send)(id, SEL) = AS_FUNCTION(objc_msgSend, id, id, SEL);
        void *chain = &send;
        id seen = __builtin_call_with_static_chain(send(receiver, @selector(chain)), chain);
        assert_ptr_equal(seen, chain);
    });
}
#endif

static void assert_big_is_intact(struct big result)
{
    assert_int_equal(result.words[0], ARGUMENT_VALUES);
    assert_true([(id)result.words[1] isKindOfClass:[Clobberer class]]);
    assert_int_equal(result.words[7], 7);
}

TEST(every_argument_arrives_when_the_result_is_in_memory)
{
    on_every_path(@selector(big), AS_IMP(take_all_for_big), ^(id receiver) {
        struct big result = AS_FUNCTION(STRET(objc_msgSend), struct big, id, SEL,
                                        PARAMETERS)(receiver, @selector(big), ARGUMENTS);
        assert_true((SEL)result.words[2] == @selector(big));
        assert_int_equal(result.words[0], ARGUMENT_VALUES);
        assert_int_equal(result.words[7], 7);
    });
}

/* The subclass hides the method, so only a search that starts above it can succeed. */
static void on_super_paths(SEL selector, IMP imp, void (^send)(id receiver, Class superclass))
{
    id receiver = instance_with(selector, imp);
    Class superclass = object_getClass(receiver), subclass = make_subclass(superclass);
    class_addMethod(subclass, selector, AS_IMP(abort), "");
    id below = class_createInstance(subclass, 0);
    plain_counted_and_traced(receiver, ^(id unused) {
        send(below, superclass);
    });
    [below release];
    [receiver release];
}

TEST(every_argument_arrives_at_super)
{
    on_super_paths(@selector(all), AS_IMP(take_all), ^(id receiver, Class superclass) {
        struct objc_super from = {receiver, superclass};
        struct objc_super above = {receiver, object_getClass(receiver)};
        long (*send)(void *, SEL, PARAMETERS) = (void *)objc_msgSendSuper;
        assert_int_equal(send(&from, @selector(all), ARGUMENTS), ARGUMENT_VALUES);
        send = (void *)objc_msgSendSuper2;
        assert_int_equal(send(&above, @selector(all), ARGUMENTS), ARGUMENT_VALUES);
    });
}

TEST(every_argument_arrives_at_super_when_the_result_is_in_memory)
{
    on_super_paths(@selector(big), AS_IMP(take_all_for_big), ^(id receiver, Class superclass) {
        struct objc_super from = {receiver, superclass};
        struct objc_super above = {receiver, object_getClass(receiver)};
        struct big (*send)(void *, SEL, PARAMETERS) = (void *)STRET(objc_msgSendSuper);
        assert_big_is_intact(send(&from, @selector(big), ARGUMENTS));
        send = (void *)STRET(objc_msgSendSuper2);
        assert_big_is_intact(send(&above, @selector(big), ARGUMENTS));
    });
}

TEST(method_invoke_passes_every_argument_and_the_selector)
{
    id receiver = [instance_with(@selector(all), AS_IMP(take_all)) autorelease];
    class_addMethod([receiver class], @selector(big), AS_IMP(take_all_for_big), "");
    Method all = class_getInstanceMethod([receiver class], @selector(all));
    Method big = class_getInstanceMethod([receiver class], @selector(big));
    assert_int_equal(
        AS_FUNCTION(method_invoke, long, id, Method, PARAMETERS)(receiver, all, ARGUMENTS),
        ARGUMENT_VALUES);
    struct big result = AS_FUNCTION(STRET(method_invoke), struct big, id, Method,
                                    PARAMETERS)(receiver, big, ARGUMENTS);
    assert_big_is_intact(result);
    assert_true((SEL)result.words[2] == @selector(big));
}

TEST(a_block_imp_gets_every_argument)
{
    IMP all = imp_implementationWithBlock(^(id self, PARAMETERS) {
        return count_intact_arguments();
    });
    IMP big = imp_implementationWithBlock(^(id self, PARAMETERS) {
        return (struct big){{count_intact_arguments(), (long)self, [7] = 7}};
    });
    id receiver = [[Clobberer new] autorelease];
    assert_int_equal(AS_FUNCTION(all, long, id, SEL, PARAMETERS)(receiver, NULL, ARGUMENTS),
                     ARGUMENT_VALUES);
    assert_big_is_intact(
        AS_FUNCTION(big, struct big, id, SEL, PARAMETERS)(receiver, NULL, ARGUMENTS));
}

TEST(forward_handlers_get_every_argument)
{
    objc_setForwardHandler((void *)take_all, (void *)take_all_for_big);
    plain_counted_and_traced([[Clobberer new] autorelease], ^(id receiver) {
        long intact = AS_FUNCTION(objc_msgSend, long, id, SEL, PARAMETERS)(receiver, @selector(all),
                                                                           ARGUMENTS);
        assert_int_equal(intact, ARGUMENT_VALUES);
#ifndef __x86_64__ /* There is one handler, and it is for both kinds of result. */
        objc_setForwardHandler((void *)take_all_for_big, NULL);
#endif
        assert_big_is_intact(AS_FUNCTION(STRET(objc_msgSend), struct big, id, SEL,
                                         PARAMETERS)(receiver, @selector(big), ARGUMENTS));
        objc_setForwardHandler((void *)take_all, (void *)take_all_for_big);
    });
    objc_setForwardHandler(NULL, NULL);
}

static double add_doubles(id self, SEL _cmd, int count, ...)
{
    va_list arguments;
    va_start(arguments, count);
    double sum = 0;
    while (count-- > 0)
        sum += va_arg(arguments, double);
    va_end(arguments);
    return sum;
}

TEST(variadic_arguments_arrive)
{
    on_every_path(@selector(add:), AS_IMP(add_doubles), ^(id receiver) {
        double sum = AS_FUNCTION(objc_msgSend, double, id, SEL, int, ...)(
            receiver, @selector(add:), 10, 1., 2., 4., 8., 16., 32., 64., 128., 256., 512.);
        assert_true(sum == 1023);
    });
}

static int get_errno(id self, SEL _cmd)
{
    return errno;
}

TEST(a_send_leaves_errno_alone)
{
    id receiver = instance_with(@selector(error), AS_IMP(get_errno));
    plain_counted_and_traced(receiver, ^(id same) {
        errno = ENOENT;
        assert_int_equal(AS_FUNCTION(objc_msgSend, int, id, SEL)(same, @selector(error)), ENOENT);
    });
    [receiver release];
}

static void round_upward(id self, SEL _cmd)
{
    fesetround(FE_UPWARD);
}

TEST(a_rounding_mode_that_initialize_sets_stays_set)
{
    static volatile double one = 1, tiny = 1e-300, sum;
    Class cls = make_subclass([NSObject class]);
    class_addMethod(object_getClass(cls), @selector(initialize), AS_IMP(round_upward), "");
    [cls self];
    sum = one + tiny;
    fesetround(FE_TONEAREST);
    assert_true(sum > 1);
}

static void throw_self(id self, SEL _cmd)
{
    @throw self;
}

/* Six values that live across the call fill the registers that an unwinder must restore. */
static void assert_throws_and_restores_registers(id receiver, SEL selector)
{
    static volatile long seed = 1;
    long a = seed, b = seed * 2, c = seed * 3, d = seed * 4, e = seed * 5, f = seed * 6;
    @try {
        AS_FUNCTION(objc_msgSend, void, id, SEL)(receiver, selector);
    } @catch (id thrown) {
        assert_int_equal(a + 10 * (b + 10 * (c + 10 * (d + 10 * (e + 10 * f)))), 654321);
        return;
    }
    fail_msg("nothing was thrown");
}

TEST(an_exception_unwinds_from_a_method)
{
    on_every_path(@selector(fail), AS_IMP(throw_self), ^(id receiver) {
        assert_throws_and_restores_registers(receiver, @selector(fail));
    });
}

TEST(an_exception_unwinds_through_each_slow_path)
{
    const char *hooks[] = {"initialize", "resolveClassMethod:", "forwardingTargetForSelector:",
                           "doesNotRecognizeSelector:"};
    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        Class cls = make_subclass([NSObject class]);
        class_addMethod(object_getClass(cls), sel_registerName(hooks[i]), AS_IMP(throw_self), "");
        assert_throws_and_restores_registers(cls, @selector(unknown));
        assert_ptr_equal([cls self], cls);
    }
}

#ifdef __x86_64__

int return_al(id self, SEL _cmd, ...);
__asm__(".text\nreturn_al: movzbl %al, %eax\nret");

TEST(al_still_counts_the_vector_arguments)
{
    on_every_path(@selector(al), AS_IMP(return_al), ^(id receiver) {
        int (*send)(id, SEL, ...) = (void *)objc_msgSend;
        assert_int_equal(send(receiver, @selector(al), 1., 2., 3.), 3);
    });
}

static long double halve(id self, SEL _cmd, long double value)
{
    return value / 2;
}

static _Complex long double make_complex(id self, SEL _cmd, long double real)
{
    return __builtin_complex(real, -real);
}

TEST(results_on_the_x87_stack_return)
{
    on_every_path(@selector(halve:), AS_IMP(halve), ^(id receiver) {
        long double (*send)(id, SEL, long double) = (void *)objc_msgSend_fpret;
        assert_true(send(receiver, @selector(halve:), 5) == 2.5L);
    });
    on_every_path(@selector(complex:), AS_IMP(make_complex), ^(id receiver) {
        _Complex long double (*send)(id, SEL, long double) = (void *)objc_msgSend_fp2ret;
        assert_true(send(receiver, @selector(complex:), 5) == __builtin_complex(5.0L, -5.0L));
    });
}

/* A method that adds eight vectors, and a check of it and of the same message to nil. */
#define WIDE_VECTOR_TEST(name, feature, lanes)                                                     \
    typedef long name##_t __attribute__((vector_size((lanes) * sizeof(long))));                    \
    __attribute__((target(feature))) static name##_t name##_add(                                   \
        id self, SEL _cmd, name##_t a, name##_t b, name##_t c, name##_t d, name##_t e, name##_t f, \
        name##_t g, name##_t h)                                                                    \
    {                                                                                              \
        return a + b + c + d + e + f + g + h;                                                      \
    }                                                                                              \
    __attribute__((target(feature))) static void name##_check(id receiver)                         \
    {                                                                                              \
        name##_t v = {0};                                                                          \
        for (int i = 0; i < (lanes); i++)                                                          \
            v[i] = i + 1;                                                                          \
        name##_t sum = ((__typeof__(&name##_add))(void *)objc_msgSend)(                            \
            receiver, @selector(wide), v, v * 2, v * 4, v * 8, v * 16, v * 32, v * 64, v * 128);   \
        for (int i = 0; i < (lanes); i++)                                                          \
            assert_int_equal(sum[i], receiver ? 255 * (i + 1) : 0);                                \
    }                                                                                              \
    TEST(name)                                                                                     \
    {                                                                                              \
        if (!__builtin_cpu_supports(feature))                                                      \
            skip();                                                                                \
        name##_check(nil);                                                                         \
        on_every_path(@selector(wide), AS_IMP(name##_add), ^(id receiver) {                        \
            name##_check(receiver);                                                                \
        });                                                                                        \
    }

WIDE_VECTOR_TEST(avx_vectors_keep_their_full_width, "avx", 4)
WIDE_VECTOR_TEST(avx512_vectors_keep_their_full_width, "avx512f", 8)

#endif
