// Counts its live instances. Compiled with -fno-objc-arc, so that ownership is spelt out.
#import <Foundation/Foundation.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_long live, initialised;

@interface Tracked : NSObject <NSCopying>
@property (nonatomic) long number;
@property (nonatomic) BOOL announcesDealloc, throwsInDealloc;
@end

@implementation Tracked

+ (long)live
{
    return live;
}

+ (long)initialised
{
    return initialised;
}

+ (instancetype)allocWithZone:(struct _NSZone *)zone
{
    id object = [super allocWithZone:zone];
    live += object != nil;
    return object;
}

- (void)dealloc
{
    BOOL throws = _throwsInDealloc;
    if (_announcesDealloc)
        fputs("Tracked was freed\n", stderr);
    live--;
    [super dealloc];
    if (throws)
        [NSException raise:@"Late" format:@"from dealloc"];
}

- (instancetype)initWithNumber:(long)number
{
    initialised++;
    _number = number;
    return self;
}

- (instancetype)initToNil
{
    [self release];
    return nil;
}

- (instancetype)initToAnother
{
    [self release];
    return [[Tracked alloc] initWithNumber:99];
}

- (instancetype)initByThrowing
{
    [self release];
    @throw [NSException exceptionWithName:@"Stillborn" reason:@"in init" userInfo:nil];
}

- (id)copyWithZone:(struct _NSZone *)zone
{
    return [[Tracked alloc] initWithNumber:_number];
}

- (id)newOwned
{
    return [Tracked new];
}

- (id)_copyOwned
{
    return [Tracked new];
}

- (id)newtIsNotOwned
{
    return [[Tracked new] autorelease];
}

- (id)initialIsNotOwned
{
    return [[Tracked new] autorelease];
}

- (id)objectBeforeTooDeep
{
    id deep = @[];
    for (int i = 0; i < 40; i++)
        deep = @[ deep ];
    return @[ [[Tracked new] autorelease], deep ];
}

@end
