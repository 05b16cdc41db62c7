/* Short names for what the runtime asks of the compiler. */
#pragma once

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define OUT_OF_LINE __attribute__((noinline))
#define PRINTF_LIKE __attribute__((format(printf, 1, 2)))

/* For data that several files share: reached directly, not through the GOT. */
#define INTERNAL extern __attribute__((visibility("hidden")))

/* Runs when the variable goes out of scope, also when an exception unwinds through it. */
#define ON_EXIT(function) __attribute__((cleanup(function)))

/* A limit that the rare_paths build shrinks, so that tests reach what lies behind it. */
#ifdef OBJCRT_RARE_PATHS
#define TUNABLE(normal, tiny) (tiny)
#else
#define TUNABLE(normal, tiny) (normal)
#endif

#define CACHE_LINE 64
