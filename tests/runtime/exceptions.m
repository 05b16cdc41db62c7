/* @throw, @try, @catch and @finally, and their hooks. Compiled with -fno-objc-arc. */
#import "tests/runtime/harness.h"

#include <objc/objc-exception.h>

@interface Problem : Mortal
@end

@implementation Problem
@end

@interface Disaster : Problem
@end

@implementation Disaster
@end

static const char *catcher_of(id exception)
{
    @try {
        @throw exception;
    } @catch (Disaster *disaster) {
        return disaster == exception ? "Disaster" : "wrong";
    } @catch (Mortal *mortal) {
        return mortal == exception ? "Mortal" : "wrong";
    } @catch (id anything) {
        return anything == exception ? "id" : "wrong";
    }
}

TEST(the_first_clause_for_the_class_or_a_superclass_catches)
{
    assert_string_equal(catcher_of([[Disaster new] autorelease]), "Disaster");
    assert_string_equal(catcher_of([[Problem new] autorelease]), "Mortal");
    assert_string_equal(catcher_of([[make_subclass([Disaster class]) new] autorelease]),
                        "Disaster");
}

TEST(any_object_can_be_thrown)
{
    id bare = class_createInstance(make_subclass(Nil), 0);
    id oddities[] = {nil, [Disaster class], @"text", bare};
    for (size_t i = 0; i < COUNT_OF(oddities); i++)
        assert_string_equal(catcher_of(oddities[i]), "id");
    object_dispose(bare);
}

static void leave(int how)
{
    for (int i = 0; i < 1; i++) {
        @try {
            if (how == 1)
                return;
            if (how == 2)
                break;
            if (how > 2)
                @throw how == 3 ? (id)[Problem class] : [[Problem new] autorelease];
        } @catch (Problem *problem) {
            @throw [Disaster class];
        } @finally {
            note("finally");
        }
    }
}

TEST(finally_runs_on_every_way_out)
{
    for (int how = 0; how < 5; how++) {
        @try {
            leave(how);
        } @catch (id thrown) {
            note("%s", class_getName(thrown));
        }
    }
    assert_notes("finally finally finally finally Problem finally Disaster");
}

TEST(a_rethrow_passes_on_the_same_object_even_after_another_was_handled)
{
    id problem = [[Problem new] autorelease], caught = nil;
    @try {
        @try {
            @throw problem;
        } @catch (...) {
            catcher_of(@"another");
            @throw;
        }
    } @catch (Problem *same) {
        caught = same;
    }
    assert_ptr_equal(caught, problem);
}

TEST(an_exception_lives_until_its_handler_ends)
{
    id problem = [Problem newWithLabel:"dead"];
    @try {
        @try {
            @throw problem;
        } @finally {
            [problem release];
        }
    } @catch (Problem *same) {
        note("caught");
    }
    assert_notes("caught dead");
}

TEST(a_thread_that_exits_runs_its_finally_clauses)
{
    join_thread(start_thread(^{
        @try {
            pthread_exit(NULL);
        } @catch (id thrown) {
            note("caught");
        } @finally {
            note("finally");
        }
    }));
    assert_notes("finally");
}

TEST(an_uncaught_exception_names_its_class)
{
    assert_dies("*uncaught exception of class Disaster", ^{
        @throw [Disaster new];
    });
    assert_dies("*uncaught exception of class Problem", ^{
        leave(3);
    });
}

static void exit_if_disaster(id exception)
{
    _Exit([exception isKindOfClass:[Disaster class]] ? 7 : 1);
}

TEST(the_uncaught_handler_gets_the_exception_also_from_objc_terminate)
{
    objc_uncaught_exception_handler old = objc_setUncaughtExceptionHandler(exit_if_disaster);
    struct outcome thrown = run_in_child(^{
        objc_exception_throw([Disaster new]);
    });
    struct outcome terminated = run_in_child(^{
        @try {
            @throw [Disaster new];
        } @catch (id caught) {
            objc_terminate();
        }
    });
    assert_int_equal(WEXITSTATUS(thrown.status), 7);
    assert_int_equal(WEXITSTATUS(terminated.status), 7);
    assert_ptr_equal(objc_setUncaughtExceptionHandler(old), exit_if_disaster);
}

static id substitute_disaster(id exception)
{
    return [[Disaster new] autorelease];
}

TEST(the_preprocessor_decides_what_is_thrown)
{
    objc_exception_preprocessor old = objc_setExceptionPreprocessor(substitute_disaster);
    @try {
        @throw @"text";
    } @catch (Disaster *disaster) {
        note("disaster");
    }
    assert_notes("disaster");
    assert_ptr_equal(objc_setExceptionPreprocessor(old), substitute_disaster);
    assert_ptr_equal(old(@"text"), @"text");
}

static int match_nothing(Class catch_type, id exception)
{
    note("%s", class_getName(catch_type));
    return 0;
}

TEST(the_matcher_decides_for_each_clause_with_a_class)
{
    objc_exception_matcher old = objc_setExceptionMatcher(match_nothing);
    assert_string_equal(catcher_of([[Disaster new] autorelease]), "id");
    assert_notes("Disaster Mortal");
    assert_ptr_equal(objc_setExceptionMatcher(old), match_nothing);
}
