/* Objective-C++: ivars, properties, blocks and exceptions of both languages. */
#include <exception>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#import "tests/runtime/harness.h"

#include <Block.h>

#define KEPT __attribute__((objc_precise_lifetime, unused))

static char failing; /* The name of the Part whose constructor throws. */

template <char name> struct Part {
    int value = 7;
    Part()
    {
        if (failing == name)
            throw std::runtime_error("constructor");
        note("+%c", name);
    }
    Part(const Part &other) : value(other.value)
    {
        if (failing == name)
            throw std::runtime_error("copy");
        note("=%c", name);
    }
    Part &operator=(const Part &) = default;
    ~Part()
    {
        note("-%c", name);
    }
};

@interface Lower : Mortal {
  @public
    Part<'a'> lower;
}
@end

@implementation Lower
@end

@interface Between : Lower
@end

@implementation Between
@end

@interface Upper : Between {
    Part<'b'> upper;
}
@property (atomic) std::string text;
@property (nonatomic) std::map<int, int> table;
@end

@implementation Upper
@end

static std::string what_is_caught(void (^body)(void))
{
    try {
        @try {
            body();
        } @catch (Lower *lower) {
            return "@catch";
        } @finally {
            note("finally");
        }
    } catch (const std::exception &error) {
        return error.what();
    } catch (int number) {
        return std::to_string(number);
    } catch (const char *text) {
        return text;
    } catch (void *pointer) {
        return "pointer";
    } catch (Mortal *mortal) {
        return "catch";
    } catch (...) {
        return "...";
    }
    return "nothing";
}

#define assert_caught(expected, ...)                                                               \
    assert_string_equal(what_is_caught(^{                                                          \
                            __VA_ARGS__;                                                           \
                        }).c_str(),                                                                \
                        expected)

static void exit_with_seven()
{
    _Exit(7);
}

/* First, because the runtime puts its own handler in front at the first throw. */
TEST(a_terminate_handler_runs_for_either_language)
{
    struct outcome objective_c = run_in_child(^{
        std::set_terminate(exit_with_seven);
        @throw [Mortal new];
    });
    assert_matches(objective_c.output, "*uncaught exception of class Mortal*");
    assert_int_equal(WEXITSTATUS(objective_c.status), 7);
    struct outcome cxx = run_in_child(^{
        std::set_terminate(exit_with_seven);
        assert_caught("catch", @throw [Mortal new]);
        throw 1;
    });
    assert_int_equal(WEXITSTATUS(cxx.status), 7);
}

TEST(ivars_are_built_from_the_root_and_destroyed_after_dealloc_in_reverse)
{
    {
        KEPT Upper *upper = [make_subclass([Upper class]) newWithLabel:"dealloc"];
        assert_int_equal(upper->lower.value, 7);
    }
    assert_notes("+a +b dealloc -b -a");
}

TEST(a_constructor_that_throws_undoes_the_superclasses)
{
    failing = 'b';
    assert_caught("constructor", (void)[Upper alloc]);
    failing = 0;
    assert_notes("+a -a finally");
}

TEST(an_atomic_property_is_copied_whole)
{
    Upper *upper = [Upper new];
    upper.text = "a";
    run_threads(4, ^(int index) {
        for (int i = 0; i < 3000; i++) {
            upper.text = std::string(1 + i % 200, char('a' + index));
            std::string read = upper.text;
            assert_true(read.find_first_not_of(read.at(0)) == std::string::npos);
        }
    });
}

TEST(commas_in_a_template_do_not_split_an_attribute)
{
    unsigned count;
    objc_property_attribute_t *attributes =
        property_copyAttributeList(class_getProperty([Upper class], "table"), &count);
    assert_int_equal(count, 3);
    assert_matches(attributes[0].value, "{map<int, int*}");
    free(attributes);
}

TEST(weak_references_survive_being_moved_by_a_container)
{
    std::vector<__weak id> references;
    @autoreleasepool {
        KEPT id object = [Mortal new];
        for (int i = 0; i < 100; i++)
            references.emplace_back(object);
        assert_ptr_equal(references.front(), object);
    }
    for (id reference : references)
        assert_null(reference);
}

TEST(a_block_copies_and_destroys_what_it_captures)
{
    static int (^escaped)(void);
    {
        Part<'c'> captured;
        __block Part<'s'> shared;
        escaped = ^{
            return captured.value + shared.value;
        };
        shared.value = 1;
    }
    assert_matches(take_notes(), "+c +s =c =[cs] =[cs] *");
    assert_int_equal(escaped(), 8);
    escaped = nil;
    assert_matches(take_notes(), "-[cs] -[cs]");
}

TEST(a_shared_variable_whose_copy_throws_stays_in_its_frame)
{
    /* The copy that ARC makes may not throw, and nor may a call by this name. */
    void *(*volatile copy)(const void *) = _Block_copy;
    try {
        __block Part<'s'> shared;
        failing = 's';
        __unsafe_unretained void (^block)(void) = ^{
            shared.value++;
        };
        copy((__bridge void *)block);
    } catch (const std::runtime_error &) {
        note("caught");
    }
    failing = 0;
    assert_notes("+s -s caught");
}

TEST(cxx_exceptions_pass_objective_c_clauses_and_run_finally)
{
    assert_caught("error", throw std::logic_error("error"));
    assert_caught("5", throw 5);
    assert_caught("text", throw "text");
    assert_notes("finally finally finally");
}

TEST(objects_are_caught_by_class_in_either_syntax_and_by_no_cxx_type)
{
    assert_caught("@catch", throw [Lower new]);
    assert_caught("catch", @throw [Mortal new]);
    assert_caught("...", @throw [NSObject new]);
}

TEST(only_an_ellipsis_catches_a_cxx_exception_in_objective_c)
{
    assert_caught(
        "5", @try { throw 5; } @catch (id object) { note("id"); } @catch (...) {
            note("...");
            @throw;
        });
    assert_notes("... finally");
}

TEST(an_object_unwinds_cxx_frames_and_can_be_kept_for_later)
{
    __block std::exception_ptr kept;
    @autoreleasepool {
        try {
            Part<'l'> local;
            @throw [Mortal newWithLabel:"dead"];
        } catch (...) {
            kept = std::current_exception();
        }
    }
    assert_false(std::uncaught_exception());
    @autoreleasepool {
        assert_caught("catch", std::rethrow_exception(kept));
    }
    kept = nullptr;
    assert_notes("+l -l finally dead");
}

TEST(an_uncaught_cxx_exception_keeps_its_usual_message)
{
    struct outcome outcome = run_in_child(^{
        throw std::logic_error("reason");
    });
    assert_matches(outcome.output, "*std::logic_error*reason*");
}

/* Copying one copies a block, which is how a __block variable can come to copy itself. */
struct Recursive {
    __unsafe_unretained int (^block)(void) = nullptr;
    int value = 7;
    Recursive() = default;
    Recursive(const Recursive &other) : value(other.value)
    {
        _Block_release(_Block_copy((__bridge void *)other.block));
    }
};

TEST(a_block_variable_moves_once_though_its_copy_constructor_copies_its_block)
{
    __block Recursive variable;
    __unsafe_unretained int (^on_stack)(void) = ^{
        return variable.value;
    };
    variable.block = on_stack;
    int (^on_heap)(void) = (__bridge_transfer id)_Block_copy((__bridge void *)on_stack);
    variable.value++;
    assert_int_equal(on_heap(), 8);
}
