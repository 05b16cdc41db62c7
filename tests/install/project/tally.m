#import <objc/NSObject.h>

@interface Tally : NSObject
@end

@implementation Tally {
    long _total;
}

- (long)add:(long)amount
{
    return _total += amount;
}

@end
