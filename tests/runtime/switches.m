/* The debugging switches. They are read at start-up, so each test runs this program again, for one
 * of the scenarios. Compiled with -fno-objc-arc. */
#import "tests/runtime/harness.h"

#include <unistd.h>

@interface Subject : Mortal
@end

@implementation Subject
+ (void)load
{
}
+ (void)initialize
{
}
- (void)act
{
}
@end

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
@implementation Subject (Patch)
+ (void)load
{
}
- (void)act
{
}
@end

__attribute__((constructor)) static void play_scenario(void)
{
    const char *scenario = getenv("SCENARIO");
    if (!scenario)
        return;
    Subject *subject = [Subject new];
    id plain = [NSObject new];
    class_replaceMethod([Mortal class], @selector(label), AS_IMP(abort), NULL);
    [subject release];
    [plain release];
    if (strcmp(scenario, "send") == 0)
        [subject act];
    if (strcmp(scenario, "release") == 0)
        [plain release];
    _exit(0);
}

/* Under an emulator, meson names the command that can run this program. */
static void replace_process(const char *setting, const char *scenario)
{
    char program[4096] = "";
    assert_true(readlink("/proc/self/exe", program, sizeof program - 1) > 0);
    setenv("SCENARIO", scenario, true);
    execl("/bin/sh", "sh", "-c", "exec env \"$1\" $MESON_EXE_WRAPPER \"$0\"", program, setting,
          NULL);
}

static const char *output_with(const char *setting)
{
    struct outcome outcome = run_in_child(^{
        replace_process(setting, "live and die");
    });
    assert_int_equal(outcome.status, 0);
    return outcome.output;
}

TEST(a_switch_that_is_off_prints_nothing)
{
    assert_string_equal(output_with("OBJC_PRINT_IMAGES=NO"), "");
}

TEST(a_value_that_is_neither_on_nor_off_is_reported)
{
    assert_matches(output_with("OBJC_PRINT_IMAGES=maybe"), "*OBJC_PRINT_IMAGES=maybe is ignored*");
}

TEST(help_lists_every_switch)
{
    assert_matches(output_with("OBJC_HELP=1"),
                   "*OBJC_PRINT_IMAGES: *OBJC_PRINT_LOAD_METHODS: *OBJC_PRINT_INITIALIZE_METHODS: "
                   "*OBJC_PRINT_REPLACED_METHODS: *OBJC_ZOMBIES: *");
}

TEST(images_are_printed_with_their_contents)
{
    assert_matches(output_with("OBJC_PRINT_IMAGES=YES"),
                   "*IMAGE: *libobjcrt*IMAGE: *test-switches* (2 classes, 1 categories)\n");
}

TEST(load_methods_are_printed)
{
    assert_matches(output_with("OBJC_PRINT_LOAD_METHODS=1"),
                   "*LOAD: +\\[Subject load\\]\n*LOAD: +\\[Subject(Patch) load\\]\n");
}

TEST(initialize_methods_are_printed)
{
    assert_matches(output_with("OBJC_PRINT_INITIALIZE_METHODS=1"),
                   "*INITIALIZE: +\\[Subject initialize\\]\n");
}

TEST(replaced_methods_are_printed_with_what_replaced_them)
{
    assert_matches(output_with("OBJC_PRINT_REPLACED_METHODS=1"),
                   "*REPLACED: -\\[Subject act\\] by Patch\n*"
                   "REPLACED: -\\[Mortal label\\] by class_replaceMethod\n");
}

TEST(a_category_load_method_replaces_nothing)
{
    assert_null(strstr(output_with("OBJC_PRINT_REPLACED_METHODS=1"), "load]"));
}

TEST(a_zombie_names_its_class_and_the_message)
{
    assert_string_equal(output_with("OBJC_ZOMBIES=1"), "");
    assert_dies("-\\[Subject act\\]: message sent to freed object 0x*", ^{
        replace_process("OBJC_ZOMBIES=1", "send");
    });
    assert_dies("-\\[NSObject release\\]: message sent to freed object 0x*", ^{
        replace_process("NSZombieEnabled=YES", "release");
    });
}
