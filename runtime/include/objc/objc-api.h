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

/* No code refers to a file's lists of classes and categories, so lld's --gc-sections would drop
 * them, and gold rejects the flag that prevents it. This refers to them from a section that linkers
 * retain. The null entry tells the runtime that the list of classes survived. */
#if defined(__OBJC__) && defined(__clang__) && defined(__ELF__)
__asm__(".irp list, objc_classlist, objc_nlclslist, objc_catlist, objc_nlcatlist\n"
        "    .pushsection \\list, \"aw\", @progbits\n"
        "    .p2align 3\n"
        "1:  .quad 0\n"
        "    .section .rodata.objc_lists, \"aR\", @progbits\n"
        "    .long 1b - .\n"
        "    .popsection\n"
        ".endr");
#endif

#ifndef OBJC_ARC_UNAVAILABLE
#define OBJC_ARC_UNAVAILABLE
#endif

#endif
