/* Blocks and __block variables, by hand. Compiled with -fno-objc-arc. */
#import "tests/runtime/harness.h"

#include <Block.h>

typedef int (^counter)(void);

static counter new_counter(int start)
{
    __block int next = start;
    counter stack = ^{
        return next++;
    };
    return Block_copy(stack);
}

TEST(only_a_block_on_the_stack_moves_when_it_is_copied)
{
    int captured = 1;
    counter global = ^{
        return 0;
    };
    counter stack = ^{
        return captured;
    };
    counter heap = Block_copy(stack);
    assert_ptr_equal(Block_copy(global), global);
    assert_ptr_equal([stack retain], stack);
    assert_ptr_equal(Block_copy(heap), heap);
    assert_ptr_equal(object_getClass(global), _NSConcreteGlobalBlock);
    assert_ptr_equal(object_getClass(stack), _NSConcreteStackBlock);
    assert_ptr_equal(object_getClass(heap), _NSConcreteMallocBlock);
    for (int i = 0; i < 2; i++) {
        Block_release(global);
        Block_release(stack);
        assert_int_equal(global() + stack() + heap(), 2);
        Block_release(heap);
    }
}

TEST(a_shared_variable_outlives_its_frame)
{
    counter first = new_counter(10), second = new_counter(20);
    first();
    assert_int_equal(first() + second(), 31);
    Block_release(first);
    Block_release(second);
}

TEST(the_frame_and_every_copy_share_one_variable)
{
    __block int shared = 0;
    counter stack = ^{
        return ++shared;
    };
    counter first = Block_copy(stack), second = Block_copy(stack);
    shared += 10;
    stack();
    first();
    Block_release(first);
    second();
    Block_release(second);
    assert_int_equal(shared, 13);
}

TEST(a_copy_retains_captured_objects_and_blocks_but_not_shared_ones)
{
    id captured = [Mortal newWithLabel:"captured"];
    __block id shared = [Mortal newWithLabel:"shared"];
    counter inner = ^int {
        return captured != shared;
    };
    counter outer = Block_copy(^{
        return inner();
    });
    [captured release];
    [shared release];
    assert_notes("shared");
    assert_int_equal(outer(), 1);
    Block_release(outer);
    assert_notes("captured");
}

TEST(a_block_is_an_object)
{
    id captured = [Mortal newWithLabel:"captured"];
    @autoreleasepool {
        id block = [[^{
            [captured self];
        } copy] autorelease];
        [captured release];
        assert_true([block isKindOfClass:objc_getClass("NSBlock")]);
        assert_int_equal([[block retain] retainCount], 2);
        Block_release(block);
        objc_setAssociatedObject(block, NULL, captured, OBJC_ASSOCIATION_RETAIN);
        assert_notes("");
    }
    assert_notes("captured");
}

TEST(a_block_count_does_not_stick_or_wrap)
{
    id captured = [Mortal newWithLabel:"captured"];
    void (^block)(void) = Block_copy(^{
        [captured self];
    });
    [captured release];
    run_threads(4, ^(int index) {
        for (int i = 0; i < 2 * 70000; i++)
            i < 70000 ? (void)Block_copy(block) : Block_release(block);
    });
    assert_notes("");
    Block_release(block);
    assert_notes("captured");
}

TEST(a_signature_is_found_with_and_without_helpers)
{
    id captured = nil;
    void *plain = ^(double value) {
        return 1;
    };
    void *with_helpers = ^{
        return captured;
    };
    assert_true(_Block_has_signature(plain));
    assert_string_equal(_Block_signature(plain), "i16@?0d8");
    assert_string_equal(_Block_signature(with_helpers), "@8@?0");
}
