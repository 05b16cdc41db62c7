/* What the tour's library offers its program. */
#import <Foundation/Foundation.h>

@protocol Measured
- (int)area;
@end

struct bounds {
    long left, top, right, bottom;
};

OBJC_VISIBLE
@interface Shape : NSObject <Measured> {
  @public
    int sides;
#ifdef GROWN
    char added_later[37];
#endif
}
@property (copy) NSString *name;
- (struct bounds)bounds;
- (void)fail;
- (int)apply:(int (^)(int))block;
@end

OBJC_VISIBLE __attribute__((objc_exception))
@interface ShapeError : NSObject
@end

OBJC_EXPORT Protocol *library_protocol(void);
OBJC_EXPORT SEL library_selector(void);
