// A method for each way in which objcctl reads an argument or prints a result.
#import <Foundation/Foundation.h>
#import <unistd.h>

typedef struct {
    int x;
    double y;
} Spot;

@protocol Named
@end

@interface Sample : NSObject <Named>
@property (nonatomic, copy) NSString *title;
@property (readonly, getter=isReady) BOOL ready;
@property (nonatomic) long long total;
@end

@implementation Sample

- (instancetype)initWithTitle:(NSString *)title total:(int)total
{
    if ((self = [super init])) {
        _title = title;
        _total = total;
    }
    return self;
}

- (long long)add:(long long)amount
{
    return self.total += amount;
}

- (id)nextChild
{
    _total++;
    return [Sample new];
}

- (BOOL)check:(int)number error:(NSError **)error
{
    if (number < 0 && error)
        *error = [NSError errorWithDomain:@"Sample" code:7 userInfo:nil];
    return number >= 0;
}

+ (Spot)move:(Spot)spot by:(int)step
{
    return (Spot){spot.x + step, spot.y + step};
}

+ (id)object:(id)value
{
    return value;
}

+ (unsigned long long)wide:(unsigned long long)value
{
    return value;
}

+ (double)real:(double)value
{
    return value;
}

+ (BOOL)flag:(BOOL)value
{
    return value;
}

+ (const char *)text:(const char *)value
{
    return value;
}

+ (void)raise:(NSString *)reason
{
    @throw [NSException exceptionWithName:@"Raised" reason:reason userInfo:nil];
}

+ (void)crash
{
    _exit(1);
}

@end

@interface SubSample : Sample
@end

@implementation SubSample
@end
