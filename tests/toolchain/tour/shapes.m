/* The tour's library. Its class has grown since the program was compiled. */
#define GROWN
#import "shapes.h"

#include <stdio.h>
#include <string.h>

@implementation Shape

+ (void)load
{
    puts("+[Shape load]");
}

- (instancetype)init
{
    self = [super init];
    sides = 4;
    memset(added_later, 0xff, sizeof added_later);
    return self;
}

- (int)area
{
    return 10;
}

- (struct bounds)bounds
{
    return (struct bounds){1, 2, 3, 4};
}

- (void)fail
{
    @throw [ShapeError new];
}

- (int)apply:(int (^)(int))block
{
    int (^kept)(int) = [block copy];
    return kept(sides);
}

@end

@implementation ShapeError
@end

Protocol *library_protocol(void)
{
    return @protocol(Measured);
}

SEL library_selector(void)
{
    return @selector(area);
}
