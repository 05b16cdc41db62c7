// A bundle in ordinary Objective-C. It needs no locks: objcd runs one send to an object at a time.
//
//   clang -fobjc-arc -shared -fPIC counter.m $(pkg-config --cflags --libs objcrt) -o counter.so
//   objcd --load ./counter.so &
//   objcctl --wait 5 new Counter --as hits
//   objcctl send @hits add: 5
#import <objc/NSObject.h>

@interface Counter : NSObject
@property (nonatomic) long value;
@end

@implementation Counter

- (instancetype)initWithValue:(long)value
{
    if ((self = [super init]))
        _value = value;
    return self;
}

- (long)add:(long)amount
{
    _value += amount;
    return _value;
}

- (long)subtract:(long)amount
{
    return [self add:-amount];
}

- (long)increment
{
    return [self add:1];
}

- (long)decrement
{
    return [self subtract:1];
}

- (BOOL)isZero
{
    return _value == 0;
}

- (void)reset
{
    _value = 0;
}

@end
