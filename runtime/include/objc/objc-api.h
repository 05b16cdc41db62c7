/* Macros that let the other headers compile as C, C++, Objective-C and Objective-C++. */
#ifndef OBJC_OBJC_API_H
#define OBJC_OBJC_API_H

#define OBJC_API_VERSION 2

#ifdef __cplusplus
#define OBJC_EXTERN extern "C"
#else
#define OBJC_EXTERN extern
#endif

#define OBJC_VISIBLE __attribute__((visibility("default")))
#define OBJC_EXPORT OBJC_EXTERN OBJC_VISIBLE
#define OBJC_IMPORT extern
#define OBJC_INLINE __inline
#define OBJC_NORETURN __attribute__((noreturn))

#ifdef __OBJC__
#define OBJC_ROOT_CLASS __attribute__((objc_root_class))
#define OBJC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define OBJC_UNRETAINED __unsafe_unretained
#if __has_feature(objc_arc)
#define OBJC_ARC_UNAVAILABLE __attribute__((unavailable("ARC manages this")))
#endif
#else
#define OBJC_ROOT_CLASS
#define OBJC_RETURNS_RETAINED
#define OBJC_UNRETAINED
#endif

#ifndef OBJC_ARC_UNAVAILABLE
#define OBJC_ARC_UNAVAILABLE
#endif

#endif
