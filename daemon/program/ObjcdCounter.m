// What `objcctl stress` sends to. It has no lock, so its totals test the daemon's.
#import <objc/NSObject.h>

@interface ObjcdCounter : NSObject
@property (nonatomic, readonly) long long value;
@end

@implementation ObjcdCounter

- (long long)add:(long long)amount
{
    _value = (long long)((unsigned long long)_value + amount); // Wraps, where a signed sum may not.
    return _value;
}

- (long long)increment
{
    _value = (long long)((unsigned long long)_value + 1);
    return _value;
}

- (id)echo:(id)object
{
    return object;
}

@end
