/* Call sites that go through message references, beside the harness's, which do not.
 * Compiled with -fno-objc-arc, -fno-objc-legacy-dispatch and
 * -fno-objc-convert-messages-to-runtime-calls. */
#import "tests/runtime/harness.h"

#include <objc/objc-arc.h>
#include <objcrt/zone.h>

struct message_ref {
    void *messenger;
    SEL selector;
};

extern struct message_ref __start_objc_msgrefs[], __stop_objc_msgrefs[];

struct big {
    long words[8];
};

@interface Plain : Mortal
@end

@implementation Plain
- (struct big)big:(long)word
{
    return (struct big){{[7] = word}};
}
- (long double)real
{
    return 1.5L;
}
- (_Complex long double)complex
{
    return __builtin_complex(1.0L, 2.0L);
}
@end

@interface Custom : Plain
@end

@implementation Custom
+ (instancetype)allocWithZone:(struct _NSZone *)zone
{
    note("allocWithZone:%s", zone ? "zone" : "null");
    return [super allocWithZone:NULL];
}
- (instancetype)retain
{
    note("retain");
    return [super retain];
}
- (oneway void)release
{
    note("release");
    [super release];
}
- (struct big)big:(long)word
{
    return [super big:word + 1];
}
@end

TEST(every_kind_of_result_comes_back_also_from_super_and_nil)
{
    Plain *custom = [[Custom new] autorelease], *volatile nothing = nil;
    assert_int_equal([custom big:4].words[7], 5);
    assert_true([custom real] == 1.5L && [custom complex] == __builtin_complex(1.0L, 2.0L));
    assert_int_equal([nothing big:4].words[7], 0);
    assert_true([nothing real] == 0);
    assert_null([[nothing retain] autorelease]);
}

TEST(objects_are_made_and_counted)
{
    @autoreleasepool {
        Plain *plain = [Plain alloc]; /* With -init in one expression, clang calls the runtime. */
        [[plain init] autorelease];
        plain.label = "dead";
        assert_int_equal([[plain retain] retainCount], 2);
        [plain release];
        assert_notes("");
    }
    assert_notes("dead");
}

TEST(overrides_and_the_zone_argument_are_honoured)
{
    [[[[[Custom alloc] init] autorelease] retain] release];
    assert_notes("allocWithZone:null retain release");
    [[[Custom allocWithZone:NULL] init] autorelease];
    [[[Custom allocWithZone:&(struct _NSZone){0}] init] autorelease];
    assert_notes("allocWithZone:null allocWithZone:zone");
}

#ifdef __x86_64__
void objc_msgSend_fp2ret_fixup(void);

/* clang never emits this one. */
TEST(a_reference_can_have_the_messenger_for_complex_long_doubles)
{
    struct message_ref ref = {(void *)objc_msgSend_fp2ret_fixup, @selector(complex) };
    _Complex long double (*send)(id, struct message_ref *) = ref.messenger;
    assert_true(send([[Plain new] autorelease], &ref) == __builtin_complex(1.0L, 2.0L));
    assert_true(send(nil, &ref) == 0);
}
#endif

static bool some_site_calls(SEL selector, void *function)
{
    for (struct message_ref *ref = __start_objc_msgrefs; ref < __stop_objc_msgrefs; ref++) {
        if (ref->selector == selector && ref->messenger == function)
            return true;
    }
    return false;
}

TEST(sites_are_fixed_up_to_the_fast_paths)
{
    assert_true(some_site_calls(@selector(alloc), (void *)objc_alloc));
    assert_true(some_site_calls(@selector(retain), (void *)objc_retain));
    assert_true(some_site_calls(@selector(release), (void *)objc_release));
    assert_true(some_site_calls(@selector(autorelease), (void *)objc_autorelease));
}
