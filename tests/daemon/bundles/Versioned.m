// Built twice, as two files with one class.
#import <objc/NSObject.h>

#ifndef VERSION
#define VERSION 1
#endif

@interface Versioned : NSObject
@end

@implementation Versioned

- (int)version
{
    return VERSION;
}

@end
