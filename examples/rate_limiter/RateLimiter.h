#import <Foundation/Foundation.h>

// A token bucket for each key, such as a user or an address, that many processes can share.
@interface RateLimiter : NSObject

// Each key may act `burst` times at once, and `rate` times a second after that.
- (instancetype)initWithRate:(double)rate burst:(unsigned)burst error:(NSError **)error;

// Takes one of the key's tokens, if it has one.
- (BOOL)allow:(NSString *)key;

- (double)secondsUntilAllowed:(NSString *)key;
- (NSDictionary<NSString *, NSNumber *> *)statistics;

@end
