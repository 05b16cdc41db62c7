/* A message to nil returns zero in every class of result. */
#import "tests/runtime/harness.h"

typedef float float4 __attribute__((vector_size(16)));
typedef struct {
    long first, second;
} two_integers;
typedef struct {
    double first, second;
} two_doubles;
typedef struct {
    double first;
    long second;
} mixed;
typedef struct {
    double values[4];
} four_doubles;
typedef struct {
    long values[9];
} large;

/* The arguments leave something other than zero in each register that a result can be in. */
#define DIRT : (long)a : (long)b : (float4)p : (float4)q : (float4)r : (float4)s
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it is part of a message. */
#define DIRTY : -1 : -1 : ones : ones : ones : ones
static const float4 ones = {1.1F, 1.1F, 1.1F, 1.1F};

@protocol Results
- (id)object DIRT;
- (BOOL)boolean DIRT;
- (long)integer DIRT;
- (__int128)wideInteger DIRT;
- (float)single DIRT;
- (double)real DIRT;
- (long double)extended DIRT;
- (_Complex double)complexReal DIRT;
- (_Complex long double)complexExtended DIRT;
- (float4)vector DIRT;
- (two_integers)twoIntegers DIRT;
- (two_doubles)twoDoubles DIRT;
- (mixed)mixed DIRT;
- (four_doubles)fourDoubles DIRT;
- (large)large DIRT;
- (void)consume:(id)__attribute__((ns_consumed))object;
@end

static id<Results> volatile nothing;

#define assert_all_zero(expression)                                                                \
    do {                                                                                           \
        static const char zeros[sizeof(expression)];                                               \
        __typeof__(expression) result = expression;                                                \
        assert_memory_equal(&result, zeros, sizeof zeros);                                         \
    } while (0)

TEST(integers_and_objects_are_zero)
{
    assert_null([nothing object DIRTY]);
    assert_false([nothing boolean DIRTY]);
    assert_all_zero([nothing integer DIRTY]);
    assert_all_zero([nothing wideInteger DIRTY]);
}

TEST(floating_point_numbers_and_vectors_are_zero)
{
    assert_all_zero([nothing single DIRTY]);
    assert_all_zero([nothing real DIRTY]);
    assert_all_zero([nothing complexReal DIRTY]);
    assert_all_zero([nothing vector DIRTY]);
}

/* The x87 stack has eight places, so a messenger that left it unbalanced would soon yield NaN. */
TEST(long_doubles_are_zero_however_often)
{
    for (int i = 0; i < 20; i++) {
        assert_true([nothing extended DIRTY] == 0);
        assert_true([nothing complexExtended DIRTY] == 0);
        assert_true([nothing real DIRTY] == 0);
    }
}

TEST(structures_in_registers_are_zero)
{
    assert_all_zero([nothing twoIntegers DIRTY]);
    assert_all_zero([nothing twoDoubles DIRTY]);
    assert_all_zero([nothing mixed DIRTY]);
    assert_all_zero([nothing fourDoubles DIRTY]);
}

TEST(a_structure_in_memory_is_zero)
{
    assert_all_zero([nothing large DIRTY]);
}

TEST(a_consumed_argument_is_still_released)
{
    [nothing consume:[Mortal newWithLabel:"consumed"]];
    assert_notes("consumed");
}

TEST(the_fast_paths_answer_for_nil)
{
    assert_null(objc_alloc(Nil));
    assert_null(objc_allocWithZone(Nil));
    assert_null(objc_alloc_init(Nil));
    assert_null(objc_opt_new(Nil));
    assert_null(objc_opt_self(nil));
    assert_null(objc_opt_class(nil));
    assert_false(objc_opt_isKindOfClass(nil, [NSObject class]));
    assert_false(objc_opt_respondsToSelector(nil, @selector(self)));
}
