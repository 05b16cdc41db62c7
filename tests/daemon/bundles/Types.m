// A method for each kind of type.
#import <Foundation/Foundation.h>

typedef struct {
    double x, y;
} Point;
typedef struct {
    Point origin, size;
} Box;
typedef struct {
    signed char tag;
    float weight;
    BOOL flag;
} Small;
typedef struct {
    const char *text;
    SEL selector;
    __unsafe_unretained Class cls;
    short grid[2][2];
} Mixed;
typedef struct __attribute__((packed)) {
    signed char tag;
    long value;
} Packed;
typedef struct {
    __unsafe_unretained id object;
} Holder;
typedef struct {
    unsigned low : 3, high : 5;
} Bits;
typedef union {
    int whole;
    float real;
} Either;

// NOLINTBEGIN(bugprone-macro-parentheses): it makes a method, not an expression.
#define ECHO(name, type)                                                                           \
    +(type)name : (type)value                                                                      \
    {                                                                                              \
        return value;                                                                              \
    }

// NOLINTEND(bugprone-macro-parentheses)

@interface Types : NSObject
@end

@implementation Types

/* clang-format off */
ECHO(int8, int8_t) ECHO(int16, int16_t) ECHO(int32, int32_t) ECHO(int64, int64_t)
ECHO(uint8, uint8_t) ECHO(uint16, uint16_t) ECHO(uint32, uint32_t) ECHO(uint64, uint64_t)
ECHO(flag, BOOL) ECHO(narrow, float) ECHO(wide, double)
ECHO(text, const char *) ECHO(selector, SEL) ECHO(cls, Class) ECHO(object, id)
ECHO(point, Point) ECHO(box, Box) ECHO(small, Small) ECHO(mixed, Mixed)
ECHO(packed, Packed) ECHO(holder, Holder) ECHO(bits, Bits) ECHO(either, Either)
ECHO(pointer, int *) ECHO(buffer, char *) ECHO(extended, long double) ECHO(huge, __int128)
    /* clang-format on */

    + (void)nothing
{
}

+ (void)block:(void (^)(void))block
{
}

+ (void)fill:(id *)object
{
}

+ (void *)address
{
    return NULL;
}

+ (const char *)latin1
{
    return "caf\xe9";
}

+ (NSString *)kindOf:(id)object
{
    for (NSString *name in @[ @"NSString", @"NSNumber", @"NSData", @"NSArray", @"NSDictionary" ])
        if ([object isKindOfClass:NSClassFromString(name)])
            return name;
    return NSStringFromClass([object class]);
}

+ (NSArray *)a:(signed char)a b:(short)b c:(int)c d:(unsigned char)d
{
    return @[ @((long)a), @((long)b), @((long)c), @((long)d) ];
}

// More than fit in either kind of register.
+ (NSArray *)a:(signed char)a
             b:(double)b
             c:(long)c
             d:(Box)d
             e:(float)e
             f:(id)f
             g:(int)g
             h:(Point)h
             i:(short)i
             j:(Point)j
             k:(long)k
             l:(Point)l
             m:(long)m
             n:(Point)n
{
    return @[
        @((long)a), @(b), @(c), @(d.size.y), @(e), f, @(g), @(h.y), @(i), @(j.y), @(k), @(l.y),
        @(m), @(n.y)
    ];
}

static NSError *trouble(void)
{
    return [NSError errorWithDomain:@"Disk"
                               code:28
                           userInfo:@{NSLocalizedDescriptionKey : @"It is full"}];
}

+ (BOOL)answer:(BOOL)answer complain:(BOOL)complain error:(NSError **)error
{
    if (complain)
        *error = trouble();
    return answer;
}

+ (id)loadAndReturnError:(NSError **)error
{
    *error = trouble();
    return nil;
}

+ (NSArray *)arrayNested:(int)depth
{
    return depth > 1 ? @[ [self arrayNested:depth - 1] ] : @[];
}

+ (NSArray *)arrayDoubled:(int)times
{
    NSArray *half = times ? [self arrayDoubled:times - 1] : nil;
    return half ? @[ half, half ] : @[];
}

+ (NSString *)stringOfLength:(NSUInteger)length
{
    return [@"" stringByPaddingToLength:length withString:@"xxxxxxxxxxxxxxxx" startingAtIndex:0];
}

+ (NSString *)newString
{
    return [self stringOfLength:20];
}

@end
