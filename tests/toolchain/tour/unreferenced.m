/* What no code refers to, and so what a linker that collects garbage is tempted to drop. */
#import "shapes.h"

#include <stdio.h>

@protocol Unreferenced
@end

@interface Unreferenced : NSObject <Unreferenced>
@end

@implementation Unreferenced
+ (void)load
{
    puts("+[Unreferenced load]");
}
@end

@implementation Shape (Unreferenced)
+ (void)load
{
    puts("+[Shape(Unreferenced) load]");
}

- (int)corners
{
    return sides;
}
@end
